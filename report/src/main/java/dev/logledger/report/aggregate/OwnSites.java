package dev.logledger.report.aggregate;

import dev.logledger.ledger.traffic.Traffic;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.EventSource;
import dev.logledger.ledger.store.query.Filter;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.ledger.store.query.Projection;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.dimension.Referrer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Infers which referring sites are the logged site itself, where the logs name no host. A site's own pages are what ask
 * for its assets, and their paths are in its log.
 */
public final class OwnSites {
    private static final Projection NEEDED =
            new Projection(Set.of(Column.HOST, Column.PATH, Column.REFERRER, Column.STATUS), List.of());

    /** Sites that only embed an image make less than a quarter of the referred requests for assets. */
    private static final int ASSET_SHARE_DIVISOR = 4;

    /** One path in common, such as /search, is chance. */
    private static final int FEWEST_PATHS = 2;

    private final Memo<Referrer> referrers = new Memo<>(Referrer::of);
    private final Counter<String> assetsByReferrer = new Counter<>();
    private final Counter<String> pagesByReferrer = new Counter<>();
    private final Counter<String> served = new Counter<>();

    private OwnSites() {}

    /**
     * Returns the sites that the user named, or else those that seem to be the site's own. The evidence is a sample of the
     * chosen logs, since a narrower selection, such as that of page views, would hide it.
     */
    public static Set<String> of(EventSource source, Selection selection, Lookups lookups) {
        if (!lookups.ownSites().isEmpty()) {
            return lookups.ownSites().stream()
                    .map(site -> Referrer.of(site).site())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
        OwnSites evidence = new OwnSites();
        source.readSample(selection.between(null, null).withOnly(Filter::keepsLogsWhole), NEEDED, evidence::add);
        return evidence.infer();
    }

    private void add(Event request) {
        if (!request.host().isEmpty() || request.path().isEmpty() || request.status() >= 400) {
            return;
        }
        boolean isAsset = Traffic.isAsset(request.path());
        if (!isAsset) {
            served.add(request.path(), request.weight());
        }
        if (!request.referrer().isEmpty()) {
            (isAsset ? assetsByReferrer : pagesByReferrer).add(request.referrer(), request.weight());
        }
    }

    private Set<String> infer() {
        Set<String> own = new TreeSet<>();
        Counter<String> assets =
                assetsByReferrer.grouped(url -> referrers.of(url).site());
        long all = assets.total();
        assets.keys().stream()
                .filter(site -> assets.count(site) * ASSET_SHARE_DIVISOR >= all)
                .forEach(own::add);
        pagesByReferrer.keys().stream()
                .map(referrers::of)
                .distinct()
                .filter(referrer -> referrer.path().length() > 1)
                .collect(Collectors.groupingBy(Referrer::site))
                .forEach((site, pages) -> {
                    long ours = pages.stream()
                            .filter(page -> served.count(page.path()) > 0)
                            .count();
                    if (ours >= FEWEST_PATHS && 2 * ours > pages.size()) {
                        own.add(site);
                    }
                });
        own.remove("");
        return own;
    }
}
