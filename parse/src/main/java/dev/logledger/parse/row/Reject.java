package dev.logledger.parse.row;

/**
 * A record that was set aside.
 *
 * @param reason what was expected, and where; it never quotes the line, which may be kept out of the database
 * @param column the character at which reading failed, from 1
 * @param raw the record's bytes, or the start of one that is too long
 */
public record Reject(
        long lineNo, int lineCount, long byteOffset, RejectKind kind, String reason, int column, byte[] raw) {}
