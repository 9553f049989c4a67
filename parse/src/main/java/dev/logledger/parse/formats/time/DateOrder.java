package dev.logledger.parse.formats.time;

/** Which of day and month a source writes first, in dates such as {@code 01/02/2024}. */
public enum DateOrder {
    UNKNOWN,
    /** The source has such dates, and lines that are yet to come may show their order. */
    AWAITED,
    DAY_FIRST,
    MONTH_FIRST;

    public boolean isKnown() {
        return this == DAY_FIRST || this == MONTH_FIRST;
    }
}
