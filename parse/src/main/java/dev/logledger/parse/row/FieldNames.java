package dev.logledger.parse.row;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the names of a row's {@code fields}, and renames one that is taken. It keeps them for the next row, which mostly has
 * the same names in the same order, and then needs no search.
 */
final class FieldNames {
    private static final int FEW_NAMES = 32;
    private static final int SPELLINGS_KEPT = 256;

    /** A name in quotes, with its colon. The array is padded, so that a short name can be copied by words. */
    private record Spelling(String name, byte[] padded, int length) {}

    private final TextBuffer json;
    private final JsonStrings strings;

    /** Each spelling has a place that its name's hash chooses. */
    private final @Nullable Spelling[] keptSpellings = new Spelling[SPELLINGS_KEPT];

    /** For each member: the name that was asked for, the one that it got, and a bit for the hash of each up to there. */
    private String[] asked = new String[FEW_NAMES];

    private Spelling[] spellings = new Spelling[FEW_NAMES];
    private long[] hashBits = new long[FEW_NAMES];
    private int size;

    /** The names after the first few, which would take too long to search one by one. */
    private final Set<String> laterNames = new HashSet<>();

    private @Nullable Object key;

    FieldNames(TextBuffer json, JsonStrings strings) {
        this.json = json;
        this.strings = strings;
    }

    int size() {
        return size;
    }

    /** Returns an object that stays the same for as long as the names do. */
    Object key() {
        key = key != null ? key : new Object();
        return key;
    }

    /** Appends the name of the member with this index, with its colon. The members before it must have been written. */
    void write(int index, String name) {
        if (index < size && name.equals(asked[index])) {
            append(spellings[index]);
        } else {
            keepFirst(index);
            add(name);
        }
    }

    void keepFirst(int count) {
        while (size > count) {
            key = null;
            if (--size >= FEW_NAMES) {
                laterNames.remove(spellings[size].name);
            }
        }
    }

    private void add(String name) {
        if (size == asked.length) {
            asked = Arrays.copyOf(asked, 2 * size);
            spellings = Arrays.copyOf(spellings, 2 * size);
            hashBits = Arrays.copyOf(hashBits, 2 * size);
        }
        String free = freeName(name);
        if (size >= FEW_NAMES) {
            laterNames.add(free);
        }
        asked[size] = name;
        spellings[size] = spell(free);
        hashBits[size] = hashBitsSoFar() | 1L << free.hashCode();
        size++;
        key = null;
    }

    /** Returns the name, with an underscore before it if it is taken, and a number after it if that is taken too. */
    private String freeName(String name) {
        String free = isTaken(name) ? "_" + name : name;
        for (int number = size; isTaken(free); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    private boolean isTaken(String name) {
        if ((hashBitsSoFar() >> name.hashCode() & 1) == 0) {
            return false;
        }
        for (int i = 0; i < Math.min(size, FEW_NAMES); i++) {
            if (spellings[i].name.equals(name)) {
                return true;
            }
        }
        return laterNames.contains(name);
    }

    private long hashBitsSoFar() {
        return size == 0 ? 0 : hashBits[size - 1];
    }

    /** Appends a name, and returns its spelling. */
    private Spelling spell(String name) {
        int place = name.hashCode() & SPELLINGS_KEPT - 1;
        Spelling kept = keptSpellings[place];
        if (kept != null && kept.name.equals(name)) {
            append(kept);
            return kept;
        }
        int start = json.length();
        strings.write(name);
        json.append(':');
        byte[] padded = Arrays.copyOfRange(json.bytes(), start, Math.max(json.length(), start + Bytes.SHORT_COPY));
        Spelling spelling = new Spelling(name, padded, json.length() - start);
        keptSpellings[place] = spelling;
        return spelling;
    }

    private void append(Spelling spelling) {
        json.append(spelling.padded, 0, spelling.length);
    }
}
