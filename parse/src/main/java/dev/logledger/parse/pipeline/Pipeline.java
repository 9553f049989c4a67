package dev.logledger.parse.pipeline;

import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.records.RecordStart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's steps from a record to named values. Implementations are immutable. */
public interface Pipeline {
    /** For the {@code format} column. */
    String name();

    /** Whether it takes a record's text. If not, it works on the values that a format found in it. */
    boolean readsText();

    /** Null if each line is a record. */
    @Nullable
    RecordStart recordStart();

    /** Whether it can give another result for the same record. */
    default boolean varies() {
        return false;
    }

    /** Whether it counts records, and so must see them one after another. */
    default boolean needsOrder() {
        return false;
    }

    /** The keys whose values it is written to remove. */
    default List<String> droppedKeys() {
        return List.of();
    }

    /** What its author should know of how it is read. */
    default List<String> warnings() {
        return List.of();
    }

    /** @param path the absolute path of the file, or empty for a pipe */
    Runner newRunner(Times times, String path);

    /** Runs the steps on one thread. */
    interface Runner {
        /** @throws StepException if the record cannot go on */
        void run(Flow flow);
    }
}
