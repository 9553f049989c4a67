package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.Traffic;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Memo;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.dimension.Referrer;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Infers which referring sites are the logged site itself, where the logs name no host. A site's own pages are what ask
 * for its assets, and their paths are in its log.
 */
public final class OwnSites implements Aggregate<OwnSites> {
    public static final Set<Column> COLUMNS = Set.of(Column.HOST, Column.PATH, Column.REFERRER, Column.STATUS);

    /** Sites that only embed an image make less than a quarter of the referred requests for assets. */
    private static final int ASSET_SHARE_DIVISOR = 4;

    /** One path in common, such as /search, is chance. */
    private static final int FEWEST_PATHS = 2;

    private final Memo<Referrer> referrers = new Memo<>(Referrer::of);
    private final Counter<String> assetsByReferrer = new Counter<>();
    private final Counter<String> pagesByReferrer = new Counter<>();
    private final Counter<String> served = new Counter<>();

    @Override
    public void add(Event request) {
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

    @Override
    public void merge(OwnSites other) {
        assetsByReferrer.merge(other.assetsByReferrer);
        pagesByReferrer.merge(other.pagesByReferrer);
        served.merge(other.served);
    }

    /** Returns the sites that the user named, or else those that seem to be the site's own. */
    public Set<String> sites(Lookups lookups) {
        Set<String> own = new TreeSet<>();
        lookups.ownSites().forEach(site -> own.add(Referrer.of(site).site()));
        if (!own.isEmpty()) {
            return own;
        }
        Counter<String> assets = assetsByReferrer.grouped(url -> referrers.of(url).site());
        long all = assets.total();
        assets.keys().stream().filter(site -> assets.count(site) * ASSET_SHARE_DIVISOR >= all).forEach(own::add);
        pagesByReferrer.keys().stream()
                .map(referrers::of)
                .distinct()
                .filter(referrer -> referrer.path().length() > 1)
                .collect(Collectors.groupingBy(Referrer::site))
                .forEach((site, pages) -> {
                    long ours = pages.stream().filter(page -> served.count(page.path()) > 0).count();
                    if (ours >= FEWEST_PATHS && 2 * ours > pages.size()) {
                        own.add(site);
                    }
                });
        own.remove("");
        return own;
    }
}
