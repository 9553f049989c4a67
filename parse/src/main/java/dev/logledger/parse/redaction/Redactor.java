package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Edits;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Redaction} to text, whatever its format. Applying it twice changes nothing more. Thread-safe. */
public final class Redactor {
    private static final byte[] ZERO = Bytes.of("0");
    private static final int KEPT_GROUPS = Redaction.IPV6_BITS / 16;

    private final boolean anonymizesIp;
    private final @Nullable KeyedValues values;
    private final @Nullable NamedColumns columns;
    private final Ipv6Finder ipv6;
    private final boolean isCsv;

    /**
     * @param header that of the source if it is CSV, or else empty
     * @param delimiter the header's, or -1
     * @param portsFollow whether the source has a port after each IPv6 address, without brackets
     */
    public Redactor(Redaction redaction, String header, int delimiter, boolean portsFollow) {
        columns = header.isEmpty() ? null : new NamedColumns(redaction.names(), header, (char) delimiter);
        anonymizesIp = redaction.anonymizesIp();
        values = redaction.names().isEmpty() ? null : new KeyedValues(redaction.names(), delimiter);
        ipv6 = new Ipv6Finder(portsFollow);
        isCsv = delimiter >= 0;
    }

    /** For text of which no format is known. */
    public Redactor(Redaction redaction) {
        this(redaction, "", -1, false);
    }

    public Chunk redact(Chunk chunk) {
        // A value may begin in the earlier part of an overlong line, so nothing of the later parts is safe to keep.
        if (chunk.start().insideLongLine()) {
            return chunk.emptied();
        }
        Edits edits = new Edits();
        Layers.forEach(chunk, isCsv, text -> {
            if (anonymizesIp) {
                maskAddresses(text, edits);
            }
            if (values != null) {
                values.redact(text, chunk.bytes(), edits);
            }
        });
        if (columns != null) {
            columns.redact(chunk, edits);
        }
        return edits.applyTo(chunk);
    }

    public byte[] redact(byte[] text) {
        return redact(Chunk.of(text)).survivingText();
    }

    private void maskAddresses(Layer text, Edits edits) {
        Ipv4Finder.Found maskIpv4 = (from, to) -> text.replace(from, to, ZERO, edits);
        Ipv6Finder.Found maskIpv6 = (from, to, groups) -> {
            if (!Ipv6Finder.isMapped(groups)) {
                text.replace(from, to, Bytes.of(prefixOf(groups)), edits);
            } else if (Bytes.indexOf(text.bytes, from, to, '.') == to) {
                text.replace(
                        from,
                        to,
                        Bytes.of("::ffff:" + Integer.toHexString(groups[6]) + ":"
                                + Integer.toHexString(groups[7] & 0xff00)),
                        edits);
            }
        };
        AddressSpellings.find(text, spelling -> Ipv4Finder.findHostNumbers(text, spelling, maskIpv4), maskIpv6);
        ipv6.find(text, maskIpv6);
    }

    private static String prefixOf(int[] groups) {
        int kept = KEPT_GROUPS;
        while (kept > 0 && groups[kept - 1] == 0) {
            kept--;
        }
        StringJoiner prefix = new StringJoiner(":", "", "::");
        for (int i = 0; i < kept; i++) {
            prefix.add(Integer.toHexString(groups[i]));
        }
        return prefix.toString();
    }
}
