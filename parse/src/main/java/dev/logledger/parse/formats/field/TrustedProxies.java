package dev.logledger.parse.formats.field;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the real client behind trusted proxies. Immutable. */
public final class TrustedProxies {

    private final Networks networks;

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
                .map(hop -> hop.strip().replaceFirst("^\\[(.*)](?::\\d+)?$|^([\\d.]+):\\d+$", "$1$2"))
                .toList();
        int client = hops.size() - 1;
        while (client > 0 && networks.contains(hops.get(client)) && Networks.parse(hops.get(client - 1)) != null) {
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
}
