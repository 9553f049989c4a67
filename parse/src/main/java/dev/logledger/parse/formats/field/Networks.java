package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.text.LogledgerException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A set of addresses and CIDR blocks. Immutable. */
public final class Networks {

    /** A lazy holder: the address library is slow to start, so it loads only if there are addresses to read. */
    private static final class Syntax {
        /** A leading zero does not make a number octal. */
        static final IPAddressStringParameters DECIMAL =
                new IPAddressStringParameters.Builder().allow_inet_aton(false).toParams();
    }

    private final List<IPAddress> networks;

    /** @param givenBy the option or file that the blocks come from, for the message about a bad one */
    public Networks(List<String> blocks, String givenBy) {
        networks = blocks.stream().map(block -> network(block, givenBy)).toList();
    }

    public boolean isEmpty() {
        return networks.isEmpty();
    }

    public boolean contains(String text) {
        IPAddress address = parse(text);
        return address != null && networks.stream().anyMatch(network -> network.contains(address));
    }

    /** Returns null unless the text is one complete address. The library alone would accept ranges and short forms. */
    public static @Nullable IPAddress parse(String text) {
        byte[] bytes = Bytes.of(text);
        IPAddress address = Addresses.isIp(bytes, 0, bytes.length)
                ? new IPAddressString(text.split("%", 2)[0], Syntax.DECIMAL).getAddress()
                : null;
        return address == null ? null : plain(address);
    }

    private static IPAddress network(String block, String givenBy) {
        Matcher parts = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?").matcher(block.strip());
        IPAddress address = parts.matches() ? parse(parts.group(1)) : null;
        int bits = address == null
                ? -1
                : parts.group(2) == null ? address.getBitCount() : Integer.parseInt(parts.group(2));
        if (address == null || bits > address.getBitCount()) {
            throw new LogledgerException(
                    givenBy + " '" + block + "' is no address or block; write it like 10.0.0.0/8 or fd00::/8.");
        }
        return address.toPrefixBlock(bits);
    }

    /** Unwraps an IPv4-mapped address: a dual-stack server logs an IPv4 client as {@code ::ffff:192.0.2.1}. */
    private static IPAddress plain(IPAddress address) {
        return address.isIPv4Convertible() ? address.toIPv4() : address;
    }

    /** Returns a block whose prefix has more bits than these. */
    Optional<String> narrowerThan(int ipv4Bits, int ipv6Bits) {
        return networks.stream()
                .filter(network -> network.getNetworkPrefixLength() > (network.isIPv4() ? ipv4Bits : ipv6Bits))
                .map(IPAddress::toCanonicalString)
                .findFirst();
    }
}
