package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.text.LogledgerException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the real client behind trusted proxies. Immutable. */
public final class TrustedProxies {

    /** A lazy holder: the address library is slow to start, so it loads only if there are proxies. */
    private static final class Syntax {
        /** A leading zero does not make a number octal. */
        static final IPAddressStringParameters DECIMAL =
                new IPAddressStringParameters.Builder().allow_inet_aton(false).toParams();
    }

    private final List<IPAddress> networks;

    /** Takes addresses and CIDR blocks. */
    public TrustedProxies(List<String> blocks) {
        networks = blocks.stream().map(TrustedProxies::network).toList();
    }

    /**
     * Replaces the row's client by walking X-Forwarded-For from the right for as long as each hop is trusted. The
     * client could have forged anything further left.
     */
    public void apply(Row row) {
        if (networks.isEmpty() || !row.has(Column.IP)) {
            return;
        }
        String chain = row.clientChain();
        String forwarded = row.forwardedFor();
        if (chain == null && forwarded == null) {
            return;
        }
        String logged = row.text(Column.IP);
        List<String> hops = Stream.of((chain != null ? chain : forwarded + "," + logged).split(","))
                .map(hop -> hop.strip().replaceFirst("^\\[(.*)](?::\\d+)?$|^([\\d.]+):\\d+$", "$1$2"))
                .toList();
        int client = hops.size() - 1;
        while (client > 0 && isTrusted(hops.get(client)) && parse(hops.get(client - 1)) != null) {
            client--;
        }
        row.setText(Column.IP, Bytes.of(hops.get(client)));
        if (!hops.get(client).equals(hops.get(hops.size() - 1))) {
            row.fields().put("proxy_addr", Bytes.of(hops.get(hops.size() - 1)));
        }
    }

    /** Returns a block whose prefix has more bits than these. */
    public Optional<String> narrowerThan(int ipv4Bits, int ipv6Bits) {
        return networks.stream()
                .filter(network -> network.getNetworkPrefixLength() > (network.isIPv4() ? ipv4Bits : ipv6Bits))
                .map(IPAddress::toCanonicalString)
                .findFirst();
    }

    private boolean isTrusted(String text) {
        IPAddress address = parse(text);
        return address != null && networks.stream().anyMatch(network -> network.contains(address));
    }

    private static IPAddress network(String block) {
        Matcher parts = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?").matcher(block.strip());
        IPAddress address = parts.matches() ? parse(parts.group(1)) : null;
        int bits = address == null
                ? -1
                : parts.group(2) == null ? address.getBitCount() : Integer.parseInt(parts.group(2));
        if (address == null || bits > address.getBitCount()) {
            throw new LogledgerException(
                    "--trusted-proxy '" + block + "' is no address or block; write it like 10.0.0.0/8 or fd00::/8.");
        }
        return address.toPrefixBlock(bits);
    }

    /** Returns null unless the text is one complete address. The library alone would accept ranges and short forms. */
    private static @Nullable IPAddress parse(String text) {
        byte[] bytes = Bytes.of(text);
        IPAddress address = Addresses.isIp(bytes, 0, bytes.length)
                ? new IPAddressString(text.replaceFirst("%.*", ""), Syntax.DECIMAL).getAddress()
                : null;
        return address == null ? null : plain(address);
    }

    /** Unwraps an IPv4-mapped address: a dual-stack server logs an IPv4 client as {@code ::ffff:192.0.2.1}. */
    private static IPAddress plain(IPAddress address) {
        return address.isIPv4Convertible() ? address.toIPv4() : address;
    }
}
