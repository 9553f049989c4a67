package dev.logledger.parse.formats.time;

/** Which of day and month a source writes first, in dates such as {@code 01/02/2024}. */
public enum DateOrder {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
}
