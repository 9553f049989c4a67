package dev.logledger.report.aggregate;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.report.count.Counter;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.dimension.GroupKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Ranks the groups that dimensions make, and measures each. If the measures outgrow memory they are given up, and the
 * caller measures the winners in a second pass.
 */
public final class Groups implements Aggregate<Groups> {
    /** In latencies held, of which a group costs as much as {@link #GROUP_COST}. */
    private static final long MOST_HELD = 500_000;

    private static final int GROUP_COST = 8;

    public final Counter<GroupKey> ranking = new Counter<>();

    private final Dimensions dimensions;
    private final Map<GroupKey, Measures> measures = new HashMap<>();
    private long held;
    private long ungrouped;
    private boolean isMeasuring = true;

    public Groups(Dimensions dimensions) {
        this.dimensions = dimensions;
    }

    @Override
    public void add(Event event) {
        GroupKey key = dimensions.groupOf(event);
        if (key == null) {
            ungrouped += event.weight();
        } else {
            ranking.add(key, event.weight());
            measure(key, group -> group.add(event));
        }
    }

    @Override
    public void merge(Groups other) {
        ranking.merge(other.ranking);
        ungrouped += other.ungrouped;
        isMeasuring &= other.isMeasuring;
        other.measures.forEach((key, theirs) -> measure(key, group -> group.merge(theirs)));
    }

    /** The measures of all groups, unless they were given up. */
    public Optional<Map<GroupKey, Measures>> measures() {
        return isMeasuring ? Optional.of(measures) : Optional.empty();
    }

    /** How many rows belong to no group. */
    public long ungrouped() {
        return ungrouped;
    }

    private void measure(GroupKey key, Consumer<Measures> change) {
        if (!isMeasuring) {
            return;
        }
        Measures group = measures.computeIfAbsent(key, absent -> new Measures());
        held += (group.rows() == 0 ? GROUP_COST : 0) - group.latency.size();
        change.accept(group);
        held += group.latency.size();
        if (held > MOST_HELD || ranking.isEstimate()) {
            isMeasuring = false;
            measures.clear();
        }
    }
}
