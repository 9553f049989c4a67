package dev.logledger.parse.bytes;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A set of lower-case ASCII words, in which a slice is looked up in any letter case without being copied. Immutable. */
public final class WordSet {
    private static final long SCATTER = 0x9e3779b97f4a7c15L;

    private final @Nullable String[] words;

    /** The first eight bytes of the word in each slot, which tell nearly all slices from it in one comparison. */
    private final long[] heads;

    public WordSet(Collection<String> members) {
        words = new String[Integer.highestOneBit(members.size()) * 16];
        heads = new long[words.length];
        for (String word : members) {
            long head = headOf(Bytes.of(word), 0, word.length());
            int slot = firstSlotOf(head);
            while (words[slot] != null) {
                slot = slot + 1 & words.length - 1;
            }
            words[slot] = word;
            heads[slot] = head;
        }
    }

    /** Returns the word that the slice spells, or null. */
    public @Nullable String find(byte[] bytes, int from, int to) {
        if (from >= to) {
            return null;
        }
        long head = headOf(bytes, from, to);
        for (int slot = firstSlotOf(head); heads[slot] != 0; slot = slot + 1 & words.length - 1) {
            String word = words[slot];
            if (heads[slot] == head && word != null && word.length() == to - from && hasTailOf(word, bytes, from)) {
                return word;
            }
        }
        return null;
    }

    /** A letter's bit 0x40 is copied to 0x20, which makes it lower case and leaves digits and control characters as they are. */
    private static long headOf(byte[] bytes, int from, int to) {
        long head = Bytes.shortWord(bytes, from, Math.min(to - from, Long.BYTES));
        return head | head >>> 1 & Bytes.CASE_BITS;
    }

    private static boolean hasTailOf(String word, byte[] bytes, int from) {
        int at = Long.BYTES;
        while (at < word.length() && Bytes.toLowerCase(bytes[from + at]) == word.charAt(at)) {
            at++;
        }
        return at >= word.length();
    }

    private int firstSlotOf(long head) {
        return (int) (head * SCATTER >>> Long.numberOfLeadingZeros(words.length - 1));
    }
}
