package dev.logledger.parse.text;

/** Where a run says what happened to single inputs. The run goes on either way. */
public interface Notices {
    /** Something that the user should know. */
    void note(String sentence);

    /** An input that was not read, or not all of it. */
    void error(String sentence);

    /** So many lines of an input were left out, as they are stored already. The sentence says where. */
    default void overlap(long lines, String sentence) {
        note(sentence);
    }

    default void rejectsKeepRawBytes() {
        note("Rejects keep their raw bytes, also what the pipeline would have removed; --no-raw stores none.");
    }
}
