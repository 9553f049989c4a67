package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.store.query.Filter;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.ledger.traffic.PageViews;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.TextCounter;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.dimension.Referrer;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Infers which referring sites are the logged site itself, where the logs name no host. A site's own pages are what ask
 * for its assets, and their paths are in its log.
 */
public final class OwnSites {

    /** Sites that only embed an image make less than a quarter of the referred requests for assets. */
    private static final int ASSET_SHARE_DIVISOR = 4;

    /** One path in common, such as /search, is chance. */
    private static final int FEWEST_PATHS = 2;

    private final Counter<String> assetsBySite = new Counter<>();
    private final TextCounter pagesByReferrer = new TextCounter(TextCounter.SMALL);
    private final TextCounter served = new TextCounter(TextCounter.SMALL);

    private OwnSites() {}

    /**
     * Returns the sites that the user named, or else those that seem to be the site's own. The evidence is a sample of the
     * chosen logs, since a narrower selection, such as that of page views, would hide it.
     */
    public static Set<String> of(RowScanner scanner, Selection selection, Lookups lookups) {
        if (!lookups.ownSites().isEmpty()) {
            return lookups.ownSites().stream()
                    .map(site -> Referrer.of(site).site())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
        OwnSites evidence = new OwnSites();
        scanner.readSample(
                selection.between(null, null).withOnly(Filter::keepsLogsWhole), (rows, reader) -> evidence.add(rows));
        return evidence.infer();
    }

    private void add(Rows all) {
        Rows rows = all.between(Column.STATUS, Batch.ABSENT, 399).where(Column.HOST, (host, from, to) -> from == to);
        Rows assets = rows.where(Column.PATH, PageViews::isAsset);
        Rows pages = rows.where(Column.PATH, (path, from, to) -> from < to && !PageViews.isAsset(path, from, to));
        served.add(pages, pages.texts(Column.PATH));
        pagesByReferrer.add(pages, pages.texts(Column.REFERRER));
        Rows referred = assets.where(Column.REFERRER, (url, from, to) -> from < to);
        referred.forEachText(Referrer.otherSites(referred), assetsBySite::add);
    }

    private Set<String> infer() {
        Set<String> own = new TreeSet<>();
        long all = assetsBySite.total();
        assetsBySite.keys().stream()
                .filter(site -> assetsBySite.count(site) * ASSET_SHARE_DIVISOR >= all)
                .forEach(own::add);
        pagesByReferrer
                .eachKey()
                .filter(url -> own.stream().noneMatch(site -> url.startsWith("https://" + site + "/")))
                .map(Referrer::of)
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
