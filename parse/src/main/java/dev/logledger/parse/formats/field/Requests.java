package dev.logledger.parse.formats.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a request line, such as {@code GET /a?b=c HTTP/1.1}, and the status that answered it. */
public final class Requests {
    /** The field for a URL's host, if the line also names another host. */
    static final String URL_HOST = "url_host";

    private static final Set<String> METHODS =
            Set.of(("GET HEAD POST PUT DELETE PATCH OPTIONS CONNECT TRACE QUERY PURGE BAN PRI PROPFIND PROPPATCH"
                            + " MKCOL COPY MOVE LOCK UNLOCK REPORT SEARCH MKCALENDAR")
                    .split(" "));
    private static final String FIRST_OF_METHODS = "GPHDOCTQBMLURS";
    private static final int LONGEST_METHOD = 10;
    private static final int LONGEST_SCHEME = 6;
    private static final byte[] AFTER_SCHEME = Bytes.of("://");

    private static final byte[] ROOT = Bytes.of("/");
    private static final byte[] HTTP = Bytes.of("HTTP/");
    private static final byte[] HTTP_SCHEME = Bytes.of("http");
    private static final Pattern ANY_PROTOCOL = Pattern.compile("[A-Za-z]+/\\d(\\.\\d)?");
    /** nginx logs {@code 009} for an HTTP/0.9 request that got no status. */
    private static final List<String> NO_STATUS = List.of("", "-", "0", "000", "-1", "009");

    private Requests() {}

    /** Fills method, path, query and protocol. What is not HTTP goes to {@code fields.request}, as it was logged. */
    public static void fill(Row row, Line line, int from, int to, Escaping escaping) {
        if (!Escaping.isAbsent(line.bytes(), from, to) && !fillHttp(row, line, from, to, escaping)) {
            row.fields().put("request", line.bytes(), from, to);
        }
    }

    /**
     * Makes a whole {@code http://} URL the path again, for a source whose other targets are paths. There the client sent
     * the URL to ask for a proxy, mostly as a probe, and that is no visit to the site's own page of that name.
     */
    public static void keepProxyTarget(Row row) {
        String url = row.wholeUrl();
        if (url != null
                && url.startsWith("http://")
                && row.has(Column.PROTOCOL)
                && row.text(Column.PROTOCOL).startsWith("HTTP/1")) {
            row.setText(Column.PATH, Bytes.of(url));
        }
    }

    /** Fills path and query, and the host if the target is a whole URL. */
    public static void fillTarget(Row row, Line line, int from, int to, Escaping escaping) {
        byte[] bytes = line.bytes();
        int mark = Bytes.indexOf(bytes, from, to, '?');
        int path = from < mark && bytes[from] != '/' ? fillAuthority(row, line, from, mark, escaping) : from;
        if (path < mark) {
            escaping.setText(row, Column.PATH, line, path, mark);
        } else if (path > from) {
            row.setText(Column.PATH, ROOT);
        }
        if (mark + 1 < to) {
            escaping.setText(row, Column.QUERY, line, mark + 1, to);
        }
    }

    /** Whether a slice is a method as HTTP spells them: in capitals, and one that servers know. */
    public static boolean isMethod(byte[] bytes, int from, int to) {
        return to - from >= 3
                && to - from <= LONGEST_METHOD
                && FIRST_OF_METHODS.indexOf(bytes[from]) >= 0
                && METHODS.contains(new String(bytes, from, to - from, ISO_8859_1));
    }

    /** Whether a slice starts as a path or a URL does. */
    public static boolean isTarget(byte[] bytes, int from, int to) {
        return from < to && (bytes[from] == '/' || authorityStart(bytes, from, to) > from);
    }

    /** Takes the host out of a URL, and returns where its path starts. Returns {@code from} if this is no URL. */
    private static int fillAuthority(Row row, Line line, int from, int to, Escaping escaping) {
        byte[] bytes = line.bytes();
        int start = authorityStart(bytes, from, to);
        int path = Bytes.indexOf(bytes, start, to, '/');
        int host = Bytes.lastIndexOf(bytes, start, path, '@') + 1;
        int end = Addresses.portColon(bytes, host, path);
        if (start == from || host == end) {
            return from;
        }
        row.setWholeUrl(
                escaping.hasEscapes(line, from, to)
                        ? new String(escaping.undo(line, from, to), UTF_8)
                        : line.text(from, to));
        if (!row.has(Column.HOST)) {
            escaping.setText(row, Column.HOST, line, host, end);
        } else if (!row.text(Column.HOST).equalsIgnoreCase(line.text(host, end))) {
            escaping.putField(row, URL_HOST, line, host, end);
        }
        return path;
    }

    private static int authorityStart(byte[] bytes, int from, int to) {
        int colon = from;
        while (colon < to && colon < from + LONGEST_SCHEME && Bytes.isLetter(bytes[colon])) {
            colon++;
        }
        return colon > from && Bytes.startsWith(bytes, colon, to, AFTER_SCHEME) ? colon + AFTER_SCHEME.length : from;
    }

    /** Fills the status unless the server logged none, or returns false if it is impossible. */
    public static boolean fillStatus(Row row, byte[] bytes, int from, int to) {
        long status = to - from == 3 ? Bytes.parseDigits(bytes, from, to) : -1;
        if (status >= 100) {
            row.setInteger(Column.STATUS, status);
            return true;
        }
        return NO_STATUS.contains(new String(bytes, from, to - from, UTF_8));
    }

    private static boolean fillHttp(Row row, Line line, int from, int to, Escaping escaping) {
        byte[] bytes = line.bytes();
        int methodEnd = methodEnd(bytes, from, to);
        int target = Bytes.skip(bytes, methodEnd, to, ' ');
        int end = trimEnd(bytes, target, to);
        if (methodEnd == from || target == methodEnd || target == end) {
            return false;
        }
        int lastWord = Bytes.lastIndexOf(bytes, target, end, ' ') + 1;
        boolean hasProtocol = lastWord > target && isHttp(line, lastWord, end);
        if (hasProtocol) {
            escaping.setText(row, Column.PROTOCOL, line, lastWord, end);
        } else if (!isSimpleRequest(line, target, lastWord, end)) {
            return false;
        }
        row.setText(Column.METHOD, bytes, from, methodEnd);
        fillTarget(row, line, target, hasProtocol ? trimEnd(bytes, target, lastWord) : end, escaping);
        return true;
    }

    private static int methodEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (Bytes.isLetter(bytes[at]) || (at > from && (bytes[at] == '-' || bytes[at] == '_')))) {
            at++;
        }
        return at;
    }

    private static boolean isHttp(Line line, int from, int to) {
        return Bytes.startsWith(line.bytes(), from, to, HTTP)
                || line.text(from, to).toLowerCase(Locale.ROOT).matches("https?/[\\d.]+");
    }

    /** Whether this is an HTTP/0.9 request: a path or URL with no protocol, unlike {@code OPTIONS / RTSP/1.0}. */
    private static boolean isSimpleRequest(Line line, int target, int lastWord, int end) {
        return (line.bytes()[target] == '/' || Bytes.startsWith(line.bytes(), target, end, HTTP_SCHEME))
                && !ANY_PROTOCOL.matcher(line.text(lastWord, end)).matches();
    }

    private static int trimEnd(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] == ' ') {
            end--;
        }
        return end;
    }
}
