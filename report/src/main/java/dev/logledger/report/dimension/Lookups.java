package dev.logledger.report.dimension;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user knows that the logs do not say.
 *
 * @param countries null without {@code --geoip}
 * @param ownSites the sites whose referrals are not counted; if there are none, they are inferred
 */
public record Lookups(CrawlerRanges ranges, @Nullable Countries countries, List<String> ownSites) {
    public static final Lookups NONE = new Lookups(new CrawlerRanges(List.of()), null, List.of());
}
