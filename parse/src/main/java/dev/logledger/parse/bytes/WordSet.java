package dev.logledger.parse.bytes;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A set of lower-case ASCII words, in which a slice is looked up in any letter case without being copied. Immutable. */
public final class WordSet {
    private final @Nullable String[] slots;

    public WordSet(Collection<String> words) {
        slots = new String[Integer.highestOneBit(words.size()) * 8];
        for (String word : words) {
            int slot = slotOf(Bytes.of(word), 0, word.length());
            while (slots[slot] != null) {
                slot = (slot + 1) % slots.length;
            }
            slots[slot] = word;
        }
    }

    /** Returns the word that the slice spells, or null. */
    public @Nullable String find(byte[] bytes, int from, int to) {
        for (int slot = from < to ? slotOf(bytes, from, to) : -1;
                slot >= 0 && slots[slot] != null;
                slot = (slot + 1) % slots.length) {
            String word = requireNonNull(slots[slot]);
            int same = 0;
            while (word.length() == to - from
                    && same < word.length()
                    && (bytes[from + same] | 0x20) == word.charAt(same)) {
                same++;
            }
            if (same == word.length()) {
                return word;
            }
        }
        return null;
    }

    private int slotOf(byte[] bytes, int from, int to) {
        return (((bytes[from] | 0x20) * 31 + (bytes[to - 1] | 0x20)) * 31 + to - from) & (slots.length - 1);
    }
}
