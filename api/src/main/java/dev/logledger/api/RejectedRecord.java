package dev.logledger.api;

/**
 * A line, or a multi-line record, that was rejected.
 *
 * @param kind {@code truncated}, {@code format-drift}, {@code invalid}, {@code pipeline}, {@code too-long} or
 *     {@code unknown}
 * @param reason what was expected, and at which column
 * @param raw the record's bytes, or only their start if it is too long
 */
public record RejectedRecord(long lineNo, int lineCount, long byteOffset, String kind, String reason, byte[] raw) {}
