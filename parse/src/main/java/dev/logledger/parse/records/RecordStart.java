package dev.logledger.parse.records;

/** A user's rule for the first line of a multi-line record. Thread-safe. */
public interface RecordStart {
    /** The rule's verdict on a line. */
    enum Answer {
        STARTS,
        CONTINUES,
        /** The rule gave up on the line. The line then starts a record, which is rejected. */
        UNDECIDED
    }

    Answer test(String line);

    /** The reject reason for an {@link Answer#UNDECIDED} line. */
    String whyUndecided();

    /** The rule as the user wrote it. */
    String text();
}
