package dev.logledger.parse.formats.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;

/** Reads the client field: an address or name, perhaps with a port, or a chain of them. */
public final class Clients {
    private Clients() {}

    /** Fills {@code ip}, unless the value is absent. Returns false if the slice is not a valid client. */
    public static boolean fill(Row row, byte[] bytes, int from, int to) {
        if (Addresses.isClient(bytes, from, to)) {
            row.setText(Column.IP, bytes, from, to);
            return true;
        }
        if (Escaping.isAbsent(bytes, from, to) || !isChain(bytes, from, to)) {
            return Escaping.isAbsent(bytes, from, to);
        }
        int comma = Bytes.indexOf(bytes, from, to, ',');
        if (comma < to) {
            row.fields().put("client_chain", bytes, from, to);
            row.setClientChain(new String(bytes, from, to - from, UTF_8));
        }
        int start = Bytes.skip(bytes, from, comma, ' ');
        int end = addressEnd(bytes, start, comma);
        int brackets = brackets(bytes, start, end);
        if (end < comma) {
            row.fields().put("remote_port", bytes, end + 1, comma);
        }
        row.setText(Column.IP, bytes, start + brackets, end - brackets);
        return true;
    }

    /** Whether a slice is an IP address or a list of clients, as X-Forwarded-For mostly is. */
    public static boolean looksForwarded(byte[] bytes, int from, int to) {
        return Bytes.indexOf(bytes, from, to, ',') < to ? isChain(bytes, from, to) : isIpWithAnyPort(bytes, from, to);
    }

    public static boolean isIpWithAnyPort(byte[] bytes, int from, int to) {
        int end = addressEnd(bytes, from, to);
        int brackets = brackets(bytes, from, end);
        return Addresses.isIp(bytes, from + brackets, end - brackets);
    }

    /** Whether a slice lists clients between commas, as X-Forwarded-For does. */
    private static boolean isChain(byte[] bytes, int from, int to) {
        for (int at = from; at <= to; ) {
            int comma = Bytes.indexOf(bytes, at, to, ',');
            int start = Bytes.skip(bytes, at, comma, ' ');
            int end = addressEnd(bytes, start, comma);
            int brackets = brackets(bytes, start, end);
            if (!Addresses.isClient(bytes, start + brackets, end - brackets)) {
                return false;
            }
            at = comma + 1;
        }
        return true;
    }

    private static int addressEnd(byte[] bytes, int from, int to) {
        return Addresses.isIp(bytes, from, to) ? to : Addresses.portColon(bytes, from, to);
    }

    private static int brackets(byte[] bytes, int from, int to) {
        return to - from > 2 && bytes[from] == '[' && bytes[to - 1] == ']' ? 1 : 0;
    }
}
