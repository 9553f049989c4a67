package dev.logledger.parse.input;

/** Where a run says what happened to single inputs. The run goes on either way. */
public interface Notices {
    /** Something that the user should know. */
    void note(String sentence);

    /** An input that was not read, or not all of it. */
    void error(String sentence);

    /** @param ofStart whether the original goes on after it */
    default void skippedCopy(String name, boolean ofStart, String original) {
        note("Skipped " + name + ": it is a copy of " + (ofStart ? "the start of " : "") + original + ".");
    }

    default void rejectsKeepRawBytes() {
        note("Rejects keep their raw bytes, also what the pipeline would have removed; --no-raw stores none.");
    }
}
