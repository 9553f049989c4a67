package dev.logledger.ledger.erase;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells whether a source's lines were stored twice, as logledger 0.1.0 did with windows, joined files and origins. */
final class Doubles {
    private Doubles() {}

    /** Two sources that share lines at an end of either have a landmark of one among the marks of the other. */
    static boolean hasOtherCopy(Ledger ledger, Source source) {
        Set<Long> dependents = ledger.blocks.overlapsOf(source.id()).stream()
                .map(Block::sourceId)
                .collect(Collectors.toSet());
        List<Source> others = ledger.sources.all().stream()
                .filter(other -> other.id() != source.id()
                        && !dependents.contains(other.id())
                        && !ledger.privacy.isErasedSource(other.id()))
                .toList();
        return holdsAny(ledger, source, landmarksOf(ledger, others))
                || others.stream().anyMatch(other -> holdsAny(ledger, other, landmarksOf(ledger, List.of(source))));
    }

    private static int[] landmarksOf(Ledger ledger, List<Source> sources) {
        return sources.stream()
                .flatMapToInt(source -> ledger.sources.landmarksOf(source.id()))
                .sorted()
                .toArray();
    }

    private static boolean holdsAny(Ledger ledger, Source source, int[] sortedMarks) {
        return ledger.blocks.of(source.id()).stream()
                .filter(block -> !block.isOverlap())
                .anyMatch(block -> IntStream.of(ledger.blocks.marks(block).values())
                        .anyMatch(mark -> Arrays.binarySearch(sortedMarks, mark) >= 0));
    }
}
