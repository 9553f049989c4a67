package dev.logledger.parse.row;

/** Something about a good row that the summary should mention. */
public enum Remark {
    /** Bytes that are not text in the encoding became U+FFFD. */
    UNDECODABLE,
    /** The line went on after its layout; the rest is in {@code fields.extra}. */
    EXTRA_FIELDS,
    /** The time had no zone, so one was assumed. */
    ZONE_ASSUMED,
    /** A pipeline could not read the time, so there is none. */
    TIME_UNREAD,
    /** The first line contains carriage returns, which suggests CR-only line endings. */
    CARRIAGE_RETURNS,
    /** The first line opens a JSON array. */
    JSON_ARRAY
}
