package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.Requests;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.formats.time.Clocks;

/** Tells a request in an unknown layout from an entry that mentions one: it has a request's values, and no sentence. */
final class RequestShape {
    private static final int INSPECTED_BYTES = 2048;
    private static final int MOST_PLAIN_WORDS = 2;
    private static final String SEPARATORS = " \t\"'|,;[]()={}";
    private static final byte[] HTTP = Bytes.of("HTTP/");

    private final byte[] bytes;
    private boolean hasMethod;
    private boolean hasPath;
    private boolean hasStatus;
    private boolean hasAddress;
    private boolean hasProtocol;
    private int plainWords;

    private RequestShape(byte[] bytes) {
        this.bytes = bytes;
    }

    static boolean fits(byte[] bytes, int from, int to) {
        int end = Math.min(to, from + INSPECTED_BYTES);
        if (Bytes.indexOf(bytes, from, end, '/') == end) {
            return false;
        }
        RequestShape shape = new RequestShape(bytes);
        shape.read(from, end);
        boolean isSure = shape.hasMethod && (shape.hasAddress || shape.hasProtocol);
        boolean isLikely = shape.hasMethod || (shape.hasAddress && Clocks.find(bytes, from, end) >= 0);
        return shape.hasPath
                && shape.hasStatus
                && (isSure ? shape.plainWords <= MOST_PLAIN_WORDS : isLikely && shape.plainWords == 0);
    }

    /** A quick test that most text fails: a request has a slash, and three digits for its status. */
    static boolean mayFit(Line line) {
        if ((line.marks() & Signature.markOf('/')) == 0) {
            return false;
        }
        int digits = 0;
        for (int at = line.start(); at < line.end() && digits < 3; at++) {
            digits = Bytes.isDigit(line.bytes()[at]) ? digits + 1 : 0;
        }
        return digits == 3;
    }

    /** Whether any word is an HTTP method. */
    static boolean namesMethod(byte[] bytes, int from, int to) {
        int end = Math.min(to, from + INSPECTED_BYTES);
        for (int at = from; at < end; at++) {
            int start = at;
            while (at < end && bytes[at] >= 'A' && bytes[at] <= 'Z') {
                at++;
            }
            if (at - start >= 3 && Requests.isMethod(bytes, start, at)) {
                return true;
            }
        }
        return false;
    }

    private void read(int from, int to) {
        boolean quoted = false;
        boolean afterAgent = false;
        for (int at = from; at < to && plainWords <= MOST_PLAIN_WORDS; at++) {
            int start = at;
            while (at < to && SEPARATORS.indexOf(bytes[at]) < 0) {
                at++;
            }
            boolean standsAlone = !quoted
                    && !afterAgent
                    && (start == from || bytes[start - 1] == ' ')
                    && (at == to || bytes[at] == ' ');
            if (at > start) {
                classify(start, at, standsAlone);
            }
            quoted ^= at < to && bytes[at] == '"';
            afterAgent |= hasStatus && at < to && bytes[at] == '(';
        }
    }

    private void classify(int from, int to, boolean standsAlone) {
        long number = to - from == 3 ? Bytes.parseDigits(bytes, from, to) : -1;
        if (number >= 100 && number < 600) {
            hasStatus = true;
        } else if (Requests.isTarget(bytes, from, to)) {
            hasPath = true;
        } else if (Requests.isMethod(bytes, from, to)) {
            hasMethod = true;
        } else if (Bytes.startsWith(bytes, from, to, HTTP)) {
            hasProtocol = true;
        } else if (Clients.isIpWithAnyPort(bytes, from, to)) {
            hasAddress = true;
        } else if (standsAlone && isLowerCaseWord(from, to)) {
            plainWords++;
        }
    }

    private boolean isLowerCaseWord(int from, int to) {
        int at = from;
        while (at < to && bytes[at] >= 'a' && bytes[at] <= 'z') {
            at++;
        }
        return at == to && !(to - from >= 4 && bytes[from] == 'h' && bytes[from + 1] == 't');
    }
}
