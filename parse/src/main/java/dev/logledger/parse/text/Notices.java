package dev.logledger.parse.text;

/** Receives notes and errors about individual inputs. Neither kind stops the run. */
public interface Notices {
    /** Something that the user should know. */
    void note(String sentence);

    /** Something that may need the user's attention, although the run has not failed. Cron mails it. */
    default void warning(String sentence) {
        note(sentence);
    }

    /** An input that was not read, or not all of it. */
    void error(String sentence);

    /** Reports that {@code lines} lines of an input were skipped as already stored. The sentence says where. */
    default void overlap(long lines, String sentence) {
        note(sentence);
    }

    default void rejectsKeepRawBytes() {
        note("Rejects keep their raw bytes, also what the pipeline would have removed; --no-raw stores none.");
    }
}
