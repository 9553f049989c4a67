package dev.logledger.parse.formats.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for the commonest line: {@code combined} with no user name, escapes or oddities. It gives exactly the row
 * that {@link LayoutParser} would, and declines every other line.
 */
final class CombinedShortcut {
    /** A line feed marks each variable, since no literal holds one. */
    private static final String COMBINED =
            "\nIP - \nUSER [\nTIMESTAMP] \"\nMETHOD\" \nSTATUS \nBYTES \"\nREFERRER\" \"\nUSER_AGENT\"";

    private static final Set<Variable> KNOWN = Set.of(
            Variables.CLIENT,
            Variables.USER,
            Variables.TIME,
            Variables.REQUEST,
            Variables.STATUS,
            Variables.BYTE_COUNT,
            Variables.REFERRER,
            Variables.AGENT);
    private static final long NO_USER = Bytes.word(Bytes.of(" - - [  "), 0);
    private static final long FIRST_SIX = 0xffffffffffffL;
    private static final long HTTP = Bytes.word(Bytes.of(" HTTP/  "), 0);

    /** The length of {@code HTTP/1.1}. */
    private static final int PROTOCOL = 8;

    /** The length of the shortest text that can follow a request: {@code " 200 1 "" ""}. */
    private static final int SHORTEST_END = 13;

    private final Times times;

    /** The text after the user agent when all of the layout's further values are absent. */
    private final byte[] emptyRest;

    private CombinedShortcut(Times times, byte[] emptyRest) {
        this.times = times;
        this.emptyRest = emptyRest;
    }

    /** Returns a shortcut, or null unless the layout is {@code combined}, perhaps with more quoted values. */
    static @Nullable CombinedShortcut of(Layout layout, Times times) {
        StringBuilder outline = new StringBuilder(new String(layout.opening, UTF_8));
        for (Layout.Step step : layout.steps) {
            Variable variable = step.variable();
            boolean isField = variable.column() == null && variable.shape() != Variable.Shape.TIME;
            outline.append(KNOWN.contains(variable) ? "\n" + variable.column() : isField ? "-" : "\n")
                    .append(new String(step.literal(), UTF_8));
        }
        boolean fits = layout.escaping == Escaping.BACKSLASH
                && outline.indexOf(COMBINED) == 0
                && outline.substring(COMBINED.length()).replace(" \"-\"", "").isEmpty();
        return fits ? new CombinedShortcut(times, Bytes.of(outline.substring(COMBINED.length()))) : null;
    }

    /** Fills the row, or returns false if the line needs the general parser. The row may then be partly filled. */
    boolean read(Line line, Row row) {
        byte[] bytes = line.bytes();
        int start = line.start();
        int end = line.end() - emptyRest.length;
        int clientEnd = Bytes.indexOf(bytes, start, end, ' ');
        int time = clientEnd + " - - [".length();
        if (!line.isPlain()
                || time + SHORTEST_END > end
                || !Bytes.startsWith(bytes, end, line.end(), emptyRest)
                || ((Bytes.word(bytes, clientEnd) ^ NO_USER) & FIRST_SIX) != 0
                || !Addresses.isIp(bytes, start, clientEnd)) {
            return false;
        }
        row.setText(Column.IP, bytes, start, clientEnd);
        int timeEnd = times.scan(bytes, time, line.end());
        if (timeEnd < 0 || timeEnd + SHORTEST_END > end || !isBetween(bytes, timeEnd, ']') || !times.fill(row)) {
            return false;
        }
        int requestEnd = Bytes.indexOf(bytes, timeEnd + 3, end, '"');
        return requestEnd + SHORTEST_END <= end
                && readRequest(bytes, timeEnd + 3, requestEnd, row)
                && readRest(bytes, requestEnd + 1, end, row);
    }

    private static boolean readRequest(byte[] bytes, int from, int to, Row row) {
        int methodEnd = from;
        while (bytes[methodEnd] >= 'A' && bytes[methodEnd] <= 'Z') {
            methodEnd++;
        }
        int targetEnd = to - PROTOCOL - 1;
        if (methodEnd == from
                || methodEnd + 2 > targetEnd
                || bytes[methodEnd] != ' '
                || bytes[methodEnd + 1] != '/'
                || bytes[targetEnd - 1] == ' '
                || ((Bytes.word(bytes, targetEnd) ^ HTTP) & FIRST_SIX) != 0
                || !Bytes.isDigit(bytes[to - 3])
                || bytes[to - 2] != '.'
                || !Bytes.isDigit(bytes[to - 1])) {
            return false;
        }
        int mark = Bytes.indexOf(bytes, methodEnd + 1, targetEnd, '?');
        row.setText(Column.METHOD, bytes, from, methodEnd);
        row.setText(Column.PATH, bytes, methodEnd + 1, mark);
        if (mark + 1 < targetEnd) {
            row.setText(Column.QUERY, bytes, mark + 1, targetEnd);
        }
        row.setText(Column.PROTOCOL, bytes, targetEnd + 1, to);
        return true;
    }

    private static boolean readRest(byte[] bytes, int from, int end, Row row) {
        long status = Bytes.parseDigits(bytes, from + 1, from + 4);
        int countEnd = Bytes.skipDigits(bytes, from + 5, end - 2);
        long count = Bytes.parseDigits(bytes, from + 5, countEnd);
        if (bytes[from] != ' '
                || status < 100
                || bytes[from + 4] != ' '
                || count < 0
                || bytes[countEnd] != ' '
                || bytes[countEnd + 1] != '"') {
            return false;
        }
        int referrerEnd = Bytes.indexOf(bytes, countEnd + 2, end, '"');
        // A blank before the last quote may be the opening of a second line that is glued on.
        if (referrerEnd + 3 >= end
                || !isBetween(bytes, referrerEnd, '"')
                || Bytes.indexOf(bytes, referrerEnd + 3, end, '"') != end - 1
                || bytes[end - 2] == ' ') {
            return false;
        }
        row.setInteger(Column.STATUS, status);
        row.setInteger(Column.BYTES, count);
        setUnlessAbsent(row, Column.REFERRER, bytes, countEnd + 2, referrerEnd);
        setUnlessAbsent(row, Column.USER_AGENT, bytes, referrerEnd + 3, end - 1);
        return true;
    }

    /** Whether {@code closing}, a space and an opening quote stand at this position. */
    private static boolean isBetween(byte[] bytes, int at, char closing) {
        return bytes[at] == closing && bytes[at + 1] == ' ' && bytes[at + 2] == '"';
    }

    private static void setUnlessAbsent(Row row, Column column, byte[] bytes, int from, int to) {
        if (!Escaping.isAbsent(bytes, from, to)) {
            row.setText(column, bytes, from, to);
        }
    }
}
