package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Edits;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Redaction} to text, whatever its format. Applying it twice changes nothing more. Thread-safe. */
public final class Redactor {
    private static final byte[] ZERO = Bytes.of("0");
    private static final int KEPT_GROUPS = Redaction.IPV6_BITS / 16;

    private final boolean anonymizesIp;
    private final List<BiConsumer<Layer, Findings>> finders = new ArrayList<>();

    /** These find nothing in a line without an at sign, so one search spares them all. */
    private final List<BiConsumer<Layer, Findings>> findersAtSigns = new ArrayList<>();

    private final @Nullable NamedColumns columns;
    private final Ipv6Finder ipv6;
    private final boolean isCsv;

    /**
     * @param header that of the source if it is CSV, or else empty
     * @param delimiter the header's, or -1
     * @param portsFollow whether the source has a port after each IPv6 address, without brackets
     */
    public Redactor(Redaction redaction, String header, int delimiter, boolean portsFollow) {
        Names names = new Names(redaction.names());
        columns = header.isEmpty() ? null : new NamedColumns(names, header, (char) delimiter);
        anonymizesIp = redaction.anonymizesIp();
        if (!redaction.names().isEmpty()) {
            finders.add(new KeyedValues(names, delimiter)::find);
            finders.add(finderInBrackets(new XmlElements(names), new NamedPairs(names)));
            addFindersByShape(redaction.names());
        }
        ipv6 = new Ipv6Finder(portsFollow);
        isCsv = delimiter >= 0;
    }

    /** For text of which no format is known. */
    public Redactor(Redaction redaction) {
        this(redaction, "", -1, false);
    }

    /** One pass over the line serves both finders. */
    private static BiConsumer<Layer, Findings> finderInBrackets(XmlElements elements, NamedPairs pairs) {
        return (text, findings) -> {
            int at = text.from;
            while ((at = Bytes.indexOfAny(text.bytes, at, text.to, '<', '[', '(')) < text.to) {
                at = text.at(at) == '<'
                        ? elements.findAt(at + 1, text, findings)
                        : pairs.findInTuple(at, text, findings);
            }
        };
    }

    private void addFindersByShape(List<String> names) {
        if (names.contains(Names.PASSWORD) || names.contains(Names.TOKEN)) {
            finders.add(new Shapes(Shape.ALL.stream()
                    .filter(shape -> names.contains(shape.name()))
                    .toList())::find);
        }
        if (names.contains(Names.PASSWORD)) {
            findersAtSigns.add(UrlPasswords::find);
            findersAtSigns.add(DsnPasswords::find);
        }
        if (names.contains(Names.TOKEN)) {
            findersAtSigns.add(UrlTokens::find);
        }
        if (names.contains(Names.EMAIL)) {
            findersAtSigns.add(EmailAddresses::find);
        }
        if (names.contains(Names.USER)) {
            finders.add(Redactor::findUsers);
        }
    }

    /** @param counter is given the name and the line, counted from 0, of each value that is replaced */
    public Chunk redact(Chunk chunk, ObjIntConsumer<String> counter) {
        // A value may begin in the earlier part of an overlong line, so nothing of the later parts is safe to keep.
        if (chunk.start().insideLongLine()) {
            return chunk.emptied();
        }
        Findings findings = new Findings(chunk);
        Layers.forEach(chunk, isCsv, text -> {
            if (anonymizesIp) {
                maskAddresses(text, findings.edits);
            }
            for (BiConsumer<Layer, Findings> finder : finders) {
                finder.accept(text, findings);
            }
            if (!findersAtSigns.isEmpty() && Bytes.indexOf(text.bytes, text.from, text.to, '@') < text.to) {
                findersAtSigns.forEach(finder -> finder.accept(text, findings));
            }
        });
        if (columns != null) {
            columns.find(findings);
        }
        return findings.apply(counter);
    }

    public byte[] redact(byte[] text) {
        return redact(Chunk.of(text), (name, line) -> {}).survivingText();
    }

    /** A number in JSON must become a string, with its quotes escaped like the key's. */
    private static void findUsers(Layer text, Findings findings) {
        UserFinder.find(text, (from, to) -> {
            int colon = text.at(from - 1) == ' ' ? from - 2 : from - 1;
            String quote = text.at(colon) == ':' && text.at(colon - 1) == '"' && Bytes.isDigit(text.at(from))
                    ? findings.spelling(text, colon - 1)
                    : "";
            findings.add(text, from, to, Bytes.of(quote + Redaction.REPLACEMENT + quote), List.of(Names.USER));
        });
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
