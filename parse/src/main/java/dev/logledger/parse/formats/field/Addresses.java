package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;

/** Tells addresses and host names from other text, without asking a name server. */
public final class Addresses {
    private static final byte[] UNIX_SOCKET = Bytes.of("unix:");
    private static final int LONGEST_NAME = 254;
    private static final int IPV6_GROUPS = 8;

    private Addresses() {}

    /** An IP address, a host name, or nginx's {@code unix:} for a socket. */
    public static boolean isClient(byte[] bytes, int from, int to) {
        return isIp(bytes, from, to) || isHostName(bytes, from, to) || Bytes.startsWith(bytes, from, to, UNIX_SOCKET);
    }

    public static boolean isIp(byte[] bytes, int from, int to) {
        return isIpv4(bytes, from, to) || isIpv6(bytes, from, to);
    }

    /** The colon before the port in {@code name:80} or {@code [::1]:80}, or {@code to} if no port ends the slice. */
    public static int portColon(byte[] bytes, int from, int to) {
        int colon = Bytes.lastIndexOf(bytes, from, to, ':');
        long port = colon > from ? Bytes.parseDigits(bytes, colon + 1, to) : -1;
        return port >= 0 && port <= 0xffff ? colon : to;
    }

    private static boolean isIpv4(byte[] bytes, int from, int to) {
        int dots = 0;
        int octet = -1;
        for (int at = from; at < to; at++) {
            if (Bytes.isDigit(bytes[at])) {
                octet = Math.max(octet, 0) * 10 + bytes[at] - '0';
                if (octet > 255) {
                    return false;
                }
            } else if (bytes[at] == '.' && octet >= 0) {
                dots++;
                octet = -1;
            } else {
                return false;
            }
        }
        return dots == 3 && octet >= 0 && to - from <= "255.255.255.255".length();
    }

    private static boolean isIpv6(byte[] bytes, int from, int to) {
        int end = Bytes.indexOf(bytes, from, to, '%');
        if (end < to && !isLabels(bytes, end + 1, to)) {
            return false;
        }
        int gap = from;
        while (gap + 1 < end && (bytes[gap] != ':' || bytes[gap + 1] != ':')) {
            gap++;
        }
        if (gap + 1 >= end) {
            return groups(bytes, from, end, true) == IPV6_GROUPS;
        }
        return groups(bytes, from, gap, false) + groups(bytes, gap + 2, end, true) < IPV6_GROUPS;
    }

    /** Counts the 16-bit groups between colons. Returns more than an address can have if any group is malformed. */
    private static int groups(byte[] bytes, int from, int to, boolean mayEndInIpv4) {
        int groups = 0;
        for (int at = from; from < to && at <= to; groups++) {
            int end = Bytes.indexOf(bytes, at, to, ':');
            if (end == to && mayEndInIpv4 && isIpv4(bytes, at, to)) {
                return groups + 2;
            }
            if (end == at || end - at > 4 || !isHex(bytes, at, end)) {
                return IPV6_GROUPS + 1;
            }
            at = end + 1;
        }
        return groups;
    }

    private static boolean isHex(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && Character.digit(bytes[at], 16) >= 0) {
            at++;
        }
        return at == to;
    }

    /** A name's last label is never a number, which keeps damaged IPv4 addresses out. */
    private static boolean isHostName(byte[] bytes, int from, int to) {
        int end = to > from && bytes[to - 1] == '.' ? to - 1 : to;
        int lastLabel = Bytes.lastIndexOf(bytes, from, end, '.') + 1;
        return to - from <= LONGEST_NAME
                && isLabels(bytes, from, end)
                && bytes[from] != '-'
                && Bytes.skipDigits(bytes, lastLabel, end) < end;
    }

    private static boolean isLabels(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            byte character = bytes[at];
            boolean separates = character == '.' && at > from && bytes[at - 1] != '.';
            if (!separates
                    && !Bytes.isLetter(character)
                    && !Bytes.isDigit(character)
                    && character != '-'
                    && character != '_') {
                return false;
            }
        }
        return from < to;
    }
}
