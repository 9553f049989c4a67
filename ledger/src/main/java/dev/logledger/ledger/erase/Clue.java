package dev.logledger.ledger.erase;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;

/** Pieces of text in a certain order, with ASCII letters in either case. A clue is quicker to search for than what it leads to. */
final class Clue {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int CASE_BIT = 0x20;

    private final List<byte[]> pieces;
    private final byte[] longest;

    Clue(List<byte[]> pieces) {
        this.pieces = pieces;
        longest = pieces.stream()
                .reduce((one, other) -> one.length > other.length ? one : other)
                .orElseThrow();
    }

    static Clue of(String... pieces) {
        return new Clue(List.of(pieces).stream().map(Bytes::of).toList());
    }

    List<byte[]> pieces() {
        return pieces;
    }

    /** Returns the next position of the longest piece, or {@code to}. It may also stop at other punctuation than the piece's. */
    int next(byte[] bytes, int from, int to) {
        int last = longest.length - 1;
        long firsts = ONES * folded(longest[0]);
        long middles = ONES * folded(longest[last / 2]);
        long lasts = ONES * folded(longest[last]);
        int at = from;
        for (int limit = to - last - Long.BYTES; at <= limit; at += Long.BYTES) {
            long differences = (foldedWord(bytes, at) ^ firsts)
                    | (foldedWord(bytes, at + last / 2) ^ middles)
                    | (foldedWord(bytes, at + last) ^ lasts);
            for (long hits = (differences - ONES) & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
                int start = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (isAt(bytes, start)) {
                    return start;
                }
            }
        }
        while (at + last < to && !isAt(bytes, at)) {
            at++;
        }
        return at + last < to ? at : to;
    }

    private boolean isAt(byte[] bytes, int start) {
        int same = 0;
        while (same < longest.length && folded(bytes[start + same]) == folded(longest[same])) {
            same++;
        }
        return same == longest.length;
    }

    private static int folded(byte character) {
        return (character & 0xff) | CASE_BIT;
    }

    private static long foldedWord(byte[] bytes, int at) {
        return Bytes.word(bytes, at) | CASE_BIT * ONES;
    }
}
