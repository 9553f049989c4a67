package dev.logledger.parse.row;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.redaction.Redaction;
import java.util.Arrays;

/**
 * A record that was set aside.
 *
 * @param reason what was expected, and where; it never quotes the line, which may be kept out of the database
 * @param column the character at which reading failed, from 1
 * @param raw the record's bytes, or the start of one that is too long
 */
public record Reject(
        long lineNo, int lineCount, long byteOffset, RejectKind kind, String reason, int column, byte[] raw) {
    /** Whether a redaction left nothing of a rejected line. */
    public static boolean isBlanked(byte[] raw) {
        return Arrays.equals(raw, Bytes.of(Redaction.REPLACEMENT));
    }
}
