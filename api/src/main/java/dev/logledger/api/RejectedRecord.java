package dev.logledger.api;

/**
 * A line, or a record of several, that was set aside.
 *
 * @param kind {@code truncated}, {@code format-drift}, {@code invalid}, {@code pipeline}, {@code too-long} or {@code unknown}
 * @param reason what was expected, and at which column
 * @param raw its bytes, or the start of one that is too long
 */
public record RejectedRecord(long lineNo, int lineCount, long byteOffset, String kind, String reason, byte[] raw) {}
