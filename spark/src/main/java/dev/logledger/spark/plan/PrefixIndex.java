package dev.logledger.spark.plan;

import dev.logledger.parse.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds sources by how their text starts. */
public final class PrefixIndex {
    private final NavigableMap<byte[], List<SurveyedFile>> byKey = new TreeMap<>(Arrays::compareUnsigned);

    public PrefixIndex(List<SurveyedFile> sources) {
        sources.forEach(this::add);
    }

    void add(SurveyedFile source) {
        byKey.computeIfAbsent(source.head().key(), key -> new ArrayList<>()).add(source);
    }

    /** Returns the sources that may start with a text of this size and {@link PrefixKey}. */
    public Stream<SurveyedFile> startingWith(long bytes, byte[] key) {
        return byKey.tailMap(key).entrySet().stream()
                .takeWhile(entry -> Bytes.startsWith(entry.getKey(), 0, entry.getKey().length, key))
                .flatMap(entry -> entry.getValue().stream())
                .filter(source -> source.bytes() >= bytes);
    }
}
