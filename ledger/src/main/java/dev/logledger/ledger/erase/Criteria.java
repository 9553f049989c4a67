package dev.logledger.ledger.erase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.store.LogsTable;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.redaction.Ipv6Finder;
import dev.logledger.parse.redaction.Layer;
import dev.logledger.parse.redaction.Layers;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Printable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a line must hold to be erased: any one of some addresses, user names and texts, in any escaping. Thread-safe. */
public final class Criteria {
    private static final Ipv6Finder IPV6 = new Ipv6Finder(false);

    /** An IPv4 address is kept as its text, which is quicker to search for than addresses are to find. */
    private final List<String> ipv4 = new ArrayList<>();

    private final List<int[]> ipv6 = new ArrayList<>();
    private final List<String> users;
    private final List<String> texts;

    public Criteria(List<String> addresses, List<String> users, List<String> texts) {
        addresses.forEach(this::addAddress);
        this.users = List.copyOf(users);
        this.texts = texts.stream().map(Layers::withoutColours).toList();
        if (users.stream().anyMatch(user -> user.isBlank() || user.equals("-"))) {
            throw new LogledgerException(
                    "--user needs a user's name; an empty one or '-' would match nearly every line.");
        }
        if (this.texts.stream().anyMatch(text -> text.isBlank() || text.contains("\n"))) {
            throw new LogledgerException("--text needs some text of one line; an empty one would match every line.");
        }
    }

    public boolean isEmpty() {
        return !hasAddresses() && users.isEmpty() && texts.isEmpty();
    }

    public boolean hasAddresses() {
        return !ipv4.isEmpty() || !ipv6.isEmpty();
    }

    /** The positions in a chunk at which something was found. A user's name still has to be confirmed by its row. */
    record Hits(BitSet certain, BitSet names) {
        boolean isEmpty() {
            return certain.isEmpty() && names.isEmpty();
        }
    }

    Hits findIn(Chunk chunk, Charset encoding, boolean isCsv) {
        Hits hits = new Hits(new BitSet(), new BitSet());
        List<byte[]> clues = Stream.concat(
                        Stream.of(ipv4, users, texts).flatMap(values -> spellings(values, encoding).stream()),
                        ipv6.stream().flatMap(Criteria::cluesTo).map(Bytes::of))
                .toList();
        Layers.forEachWithClue(chunk, isCsv, clues, finder(hits, encoding));
        return hits;
    }

    /** Whether a text, such as a reject's, holds any of the criteria. */
    boolean matches(byte[] text, Charset encoding) {
        return !findIn(text, encoding).isEmpty();
    }

    /** A user's name counts in its column, and as a word of a message, a field or any URL's query. In a path it is a page's name. */
    boolean matches(Map<Column, Object> row) {
        for (Column column : LogsTable.LOGGED_TEXT) {
            byte[] value = Bytes.of(String.valueOf(row.getOrDefault(column, "")));
            Hits hits = findIn(value, UTF_8);
            boolean isFreeText = column == Column.MESSAGE || column == Column.QUERY || column == Column.FIELDS;
            boolean namesUser = column == Column.USER
                    ? users.contains(String.valueOf(row.get(column)))
                    : hits.names.nextSetBit(isFreeText ? 0 : Bytes.indexOf(value, 0, value.length, '?')) >= 0;
            if (namesUser || !hits.certain.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Returns texts of which a matching row has at least one, unless it is escaped. */
    List<String> clues() {
        return Stream.of(ipv4, users, texts, ipv6.isEmpty() ? List.<String>of() : List.of(":"))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns each spelling of one group of an address. The last two are passed over, as they may be written with dots. */
    private static Stream<String> cluesTo(int[] groups) {
        int largest = IntStream.of(groups).limit(groups.length - 2).max().orElse(0);
        Stream<String> spellings = Stream.of("");
        for (char digit : (largest == 0 ? ":" : Integer.toHexString(largest)).toCharArray()) {
            spellings = spellings.flatMap(start -> Stream.of(start + digit, start + Character.toUpperCase(digit))
                    .distinct());
        }
        return spellings;
    }

    private Hits findIn(byte[] text, Charset encoding) {
        Hits hits = new Hits(new BitSet(), new BitSet());
        Layers.forEach(text, finder(hits, encoding));
        return hits;
    }

    private Consumer<Layer> finder(Hits hits, Charset encoding) {
        List<byte[]> addresses = spellings(ipv4, UTF_8);
        List<byte[]> anyTexts = spellings(texts, encoding);
        List<byte[]> names = spellings(users, encoding);
        return layer -> {
            addresses.forEach(address -> search(layer, address, Criteria::isWholeAddress, hits.certain));
            anyTexts.forEach(text -> search(layer, text, (within, from, to) -> true, hits.certain));
            names.forEach(name -> search(layer, name, Criteria::isWholeName, hits.names));
            if (!ipv6.isEmpty()) {
                Ipv6Finder.Found found = (from, to, groups) -> {
                    if (ipv6.stream().anyMatch(address -> Arrays.equals(address, groups))) {
                        hits.certain.set(layer.startInChunk(from));
                    }
                };
                IPV6.find(layer, found);
            }
        };
    }

    private interface Bounds {
        boolean accept(Layer layer, int from, int to);
    }

    private static void search(Layer layer, byte[] wanted, Bounds bounds, BitSet found) {
        for (int at = Bytes.indexOf(layer.bytes, layer.from, layer.to, wanted);
                at < layer.to;
                at = Bytes.indexOf(layer.bytes, at + 1, layer.to, wanted)) {
            if (bounds.accept(layer, at, at + wanted.length)) {
                found.set(layer.startInChunk(at));
            }
        }
    }

    private static boolean isWholeAddress(Layer layer, int from, int to) {
        return !Bytes.isDigit(layer.at(to))
                && !Bytes.isDigit(layer.at(from - 1))
                && !(layer.at(from - 1) == '.' && Bytes.isDigit(layer.at(from - 2)));
    }

    /** "ann" is not the user of "joann", "ann.lee" or "ann@example.com". */
    private static boolean isWholeName(Layer layer, int from, int to) {
        return !joins(layer.at(from - 1), layer.at(from - 2)) && !joins(layer.at(to), layer.at(to + 1));
    }

    private static boolean joins(int next, int beyond) {
        return isNamePart(next) || (".-@".indexOf(next) >= 0 && isNamePart(beyond));
    }

    private static boolean isNamePart(int character) {
        return Bytes.isLetter(character) || Bytes.isDigit(character) || character == '_' || character > 0x7f;
    }

    /** An escape is mostly of UTF-8, whatever the file's encoding, and a form writes a plus for a space. */
    private static List<byte[]> spellings(List<String> values, Charset encoding) {
        return values.stream()
                .flatMap(value -> Stream.of(value, value.replace(' ', '+')))
                .flatMap(value -> Stream.of(UTF_8, encoding)
                        .filter(charset -> charset.newEncoder().canEncode(value))
                        .map(charset -> new String(value.getBytes(charset), ISO_8859_1)))
                .distinct()
                .map(bytes -> bytes.getBytes(ISO_8859_1))
                .toList();
    }

    private void addAddress(String given) {
        String address = given.strip().replaceFirst("^\\[(.*)]$", "$1").replaceFirst("%.*", "");
        byte[] bytes = Bytes.of(address);
        if (!Addresses.isIp(bytes, 0, bytes.length)) {
            throw new LogledgerException("--ip '" + Printable.of(given)
                    + "' is no address; write one whole, like 192.0.2.7 or 2001:db8::7.");
        }
        int[] groups = Ipv6Finder.parse(address);
        if (groups == null) {
            addIpv4(address);
        } else if (Ipv6Finder.isMapped(groups)) {
            addIpv4((groups[6] >> 8) + "." + (groups[6] & 0xff) + "." + (groups[7] >> 8) + "." + (groups[7] & 0xff));
        }
        if (groups != null) {
            ipv6.add(groups);
        }
    }

    /** Some devices fill each number up to three digits. */
    private void addIpv4(String address) {
        String plain = address.replaceAll("(?<!\\d)0+(?=\\d)", "");
        String filled = Stream.of(plain.split("\\."))
                .map(number -> "0".repeat(3 - number.length()) + number)
                .collect(Collectors.joining("."));
        Stream.of(plain, filled, address).distinct().forEach(ipv4::add);
    }
}
