package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the real client behind trusted proxies. Thread-safe. */
public final class TrustedProxies {

    private static final Pattern WITH_PORT = Pattern.compile("^\\[(.*)](?::\\d+)?$|^([\\d.]+):\\d+$");
    private static final Pattern PADDED = Pattern.compile("0\\d{3}");
    private static final int MOST_REMEMBERED = 10_000;
    private static final int LONGEST_REMEMBERED = 45;

    private final Networks networks;

    /** A site has few proxies, and matching an address against the networks takes longer than parsing a line. */
    private final Set<String> knownProxies = ConcurrentHashMap.newKeySet();

    /** Takes addresses and CIDR blocks. */
    public TrustedProxies(List<String> blocks) {
        networks = new Networks(blocks, "--trusted-proxy");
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
                .map(hop -> withoutPort(hop.strip()))
                .toList();
        int client = hops.size() - 1;
        while (client > 0 && isTrusted(hops.get(client)) && isAddress(hops.get(client - 1))) {
            client--;
        }
        row.setText(Column.IP, Bytes.of(hops.get(client)));
        if (!hops.get(client).equals(hops.get(hops.size() - 1))) {
            row.fields().put("proxy_addr", Bytes.of(hops.get(hops.size() - 1)));
        }
    }

    /** Returns a block whose prefix has more bits than these. */
    public Optional<String> narrowerThan(int ipv4Bits, int ipv6Bits) {
        return networks.narrowerThan(ipv4Bits, ipv6Bits);
    }

    private boolean isTrusted(String hop) {
        if (knownProxies.contains(hop)) {
            return true;
        }
        boolean isTrusted = networks.contains(hop);
        if (isTrusted && hop.length() <= LONGEST_REMEMBERED && knownProxies.size() < MOST_REMEMBERED) {
            knownProxies.add(hop);
        }
        return isTrusted;
    }

    private static boolean isAddress(String hop) {
        byte[] bytes = Bytes.of(hop);
        // Only the library refuses an octet that is padded past three digits.
        return Addresses.isIp(bytes, 0, bytes.length) && (!PADDED.matcher(hop).find() || Networks.parse(hop) != null);
    }

    private static String withoutPort(String hop) {
        return hop.contains(":") || hop.contains("[") ? WITH_PORT.matcher(hop).replaceFirst("$1$2") : hop;
    }
}
