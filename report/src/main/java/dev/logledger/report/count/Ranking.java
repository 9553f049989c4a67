package dev.logledger.report.count;

import java.util.List;
import java.util.Map;

/** The commonest keys with their counts, the commonest first. */
public record Ranking(List<Map.Entry<String, Long>> entries, boolean isEstimate) {
    public static Ranking of(Counter<String> counter, int limit) {
        return new Ranking(counter.top(limit), counter.isEstimate());
    }
}
