package dev.logledger.ledger.identity;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks the shared runs that are overlaps. */
final class Overlaps {

    private Overlaps() {}

    /**
     * Returns the overlaps among the runs. A distinctive run qualifies if it reaches the end of the source, of one of
     * its files or of the input; leads directly into another overlap; or precedes an overlap with the same source. Two
     * logs that only start alike are both kept whole.
     *
     * @param proven runs that other evidence shows to be overlaps
     */
    static List<Overlap> among(List<SharedRun> runs, Collection<SharedRun> proven) {
        List<SharedRun> accepted = new ArrayList<>();
        Set<Long> laterStarts = new HashSet<>();
        Set<Long> laterSources = new HashSet<>();
        for (SharedRun run : runs.stream()
                .sorted(Comparator.comparing(run -> -run.end().linesBefore()))
                .toList()) {
            boolean leadsUp = laterStarts.contains(run.end().linesBefore());
            boolean isOverlap = run.evidence().isDistinctive()
                    ? leadsUp
                            || run.reachesAnEnd()
                            || run.reachesFileEnd()
                            || laterSources.contains(run.source().id())
                    : leadsUp && run.reachesStoredEnd() && run.evidence().hasTimedLine();
            if (isOverlap || proven.contains(run)) {
                accepted.add(run);
                laterStarts.add(run.start().linesBefore());
                laterSources.add(run.source().id());
            }
        }
        runs.stream()
                .filter(SharedRun::isWholeStream)
                .filter(run -> accepted.stream()
                        .anyMatch(earlier ->
                                earlier.end().linesBefore() == run.start().linesBefore()))
                .toList()
                .forEach(accepted::add);
        return withoutRepeats(accepted);
    }

    /**
     * Returns the runs as disjoint overlaps in input order. Among runs with the same start, the longest wins, then the
     * oldest source.
     */
    private static List<Overlap> withoutRepeats(List<SharedRun> runs) {
        runs.sort(Comparator.comparing((SharedRun run) -> run.start().linesBefore())
                .thenComparing(run -> -run.lines())
                .thenComparing(run -> run.source().id()));
        List<Overlap> overlaps = new ArrayList<>();
        Place covered = new Place(0, 0);
        for (SharedRun run : runs) {
            if (run.lines() > 0 && run.end().linesBefore() > covered.linesBefore()) {
                boolean startsInside = run.start().linesBefore() < covered.linesBefore();
                overlaps.add(startsInside ? run.toOverlap().from(covered) : run.toOverlap());
                covered = run.end();
            }
        }
        return overlaps;
    }
}
