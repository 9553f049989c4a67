package dev.logledger.parse.records;

/** A user's rule for the line that starts a record of several. It is safe to share between threads. */
public interface RecordStart {
    /** What a line is. */
    enum Answer {
        STARTS,
        CONTINUES,
        /** The rule gave up on it. It then starts a record, which is rejected. */
        UNDECIDED
    }

    Answer test(String line);

    /** The reason for such a reject. */
    String whyUndecided();

    /** As the user wrote it. */
    String text();
}
