package dev.logledger.report.count;

import java.util.stream.Stream;

/** How often each key was seen. */
public interface Counts<K> {
    long count(K key);

    Stream<K> eachKey();

    /** Whether rare keys were forgotten, so that some counts are too low. */
    boolean isEstimate();
}
