package dev.logledger.parse.formats.field;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.Signature;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The named values of one record, in order, with escapes undone. Reused from record to record. */
public final class Pairs {
    /** Far above real use. It bounds the work and memory that one line can cause. */
    public static final int MOST = 10_000;

    /** How a value goes into {@code fields}. */
    public enum Kind {
        TEXT,
        /** A JSON number, which can also be read as text. */
        NUMBER,
        /** Any other JSON. */
        JSON
    }

    /** A name and its value, valid UTF-8 in {@code bytes[from, to)}. {@code position} locates it in the line. */
    public static final class Pair {
        public String name = "";
        public byte[] bytes = {};
        public int from;
        public int to;
        public Kind kind = Kind.TEXT;
        public int position;

        /** The top-level key, if the value was taken out of a nested object. Such a value only fills columns. */
        public @Nullable String parent;

        /** Whether the text has no escapes and stands between its quotes in {@code bytes}, so that it need not be quoted again. */
        boolean isPlainJsonString;

        private Pair() {}

        public String text() {
            return new String(bytes, from, to - from, UTF_8);
        }

        public boolean isObject() {
            return kind == Kind.JSON && bytes[from] == '{';
        }
    }

    private Pair[] pairs = {};
    final boolean namedByRecord;
    private int size;
    private long nameBits;
    private @Nullable Object namesKey;

    /** Creates pairs whose names come from the format. */
    public Pairs() {
        this(false);
    }

    private Pairs(boolean namedByRecord) {
        this.namedByRecord = namedByRecord;
    }

    /** Creates pairs whose names stand in the record, as in JSON. */
    public static Pairs namedByRecord() {
        return new Pairs(true);
    }

    public void clear() {
        size = 0;
        nameBits = 0;
        namesKey = null;
    }

    public Pair add(String name, byte[] bytes, int from, int to, int position) {
        if (size == pairs.length) {
            grow();
        }
        namesKey = null;
        nameBits |= Signature.bitOfKey(name);
        Pair pair = pairs[size++];
        pair.name = name;
        pair.bytes = bytes;
        pair.from = from;
        pair.to = to;
        pair.kind = Kind.TEXT;
        pair.position = position;
        pair.parent = null;
        pair.isPlainJsonString = false;
        return pair;
    }

    public Pair add(String name, byte[] value, int position) {
        return add(name, value, 0, value.length, position);
    }

    /** Adds a slice of a line, with its escapes undone. */
    public Pair add(String name, Line line, int from, int to, Escaping escaping) {
        return escaping.hasEscapes(line, from, to)
                ? add(name, escaping.undo(line, from, to), from)
                : add(name, line.bytes(), from, to, from);
    }

    public void add(String name, Pair other) {
        add(name, other.bytes, other.from, other.to, other.position).kind = other.kind;
    }

    /** Adds groups 1, 2 and so on under these names. The match must be on {@link Line#asBytesOfText}. */
    public void addGroups(Line line, Matcher match, String... names) {
        for (int group = 1; group <= names.length; group++) {
            if (match.start(group) >= 0) {
                add(
                        names[group - 1],
                        line,
                        line.start() + match.start(group),
                        line.start() + match.end(group),
                        Escaping.NONE);
            }
        }
    }

    public int size() {
        return size;
    }

    public Pair get(int index) {
        return pairs[index];
    }

    public @Nullable Pair named(String name) {
        for (int i = 0; (nameBits & Signature.bitOfKey(name)) != 0 && i < size; i++) {
            if (pairs[i].name.hashCode() == name.hashCode() && pairs[i].name.equals(name)) {
                return pairs[i];
            }
        }
        return null;
    }

    /** Returns the named value as text, or "" if there is none. */
    public String textOf(String name) {
        Pair pair = named(name);
        return pair == null ? "" : pair.text();
    }

    /** The {@link Signature#bitOfKey bits} of the names. */
    long nameBits() {
        return nameBits;
    }

    /** An object that stands for just these names in this order, and for which values are objects; or null. It spares comparing them with another record's. */
    public @Nullable Object namesKey() {
        return namesKey;
    }

    void setNamesKey(Object key) {
        namesKey = key;
    }

    private void grow() {
        Pair[] old = pairs;
        pairs = new Pair[2 * old.length + 8];
        Arrays.setAll(pairs, i -> i < old.length ? old[i] : new Pair());
    }

    Map<String, String> toMap() {
        Map<String, String> values = new LinkedHashMap<>();
        Arrays.stream(pairs, 0, size)
                .filter(pair -> pair.parent == null)
                .forEach(pair -> values.put(pair.name, pair.text()));
        return values;
    }

    public static Failure tooMany(Line line, int position) {
        return Failure.certain(Failure.Cause.LIMIT, line, position, "at most " + MOST + " fields");
    }
}
