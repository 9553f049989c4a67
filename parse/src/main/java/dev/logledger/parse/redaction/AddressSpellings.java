package dev.logledger.parse.redaction;

import dev.logledger.parse.bytes.Bytes;
import java.util.function.Consumer;

/**
 * Finds the addresses that are spelt with dots or dashes: IPv4 in any form, and IPv6 in a host's name. One pass serves
 * them all, since each pass over a line slows a load by some percent.
 */
public final class AddressSpellings {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * ONES;

    /** The characters that may end a number in any of the spellings. */
    static final boolean[] HEX = Bytes.tableOf("0123456789abcdefABCDEF");

    private AddressSpellings() {}

    /** @param ipv6 receives each name from the start of its address to the end of its domain */
    public static void find(Layer text, Consumer<Ipv4Spellings.Spelling> ipv4, Ipv6Finder.Found ipv6) {
        Ipv4Spellings spellings = new Ipv4Spellings(text, ipv4);
        byte[] bytes = text.bytes;
        int examinedUntil = 0;
        for (int at = text.from + 1; at < text.to; at += Long.BYTES) {
            long word = at + Long.BYTES <= bytes.length ? Bytes.word(bytes, at) : lastWord(bytes, at);
            for (long hits = dotsAndDashes(word); hits != 0; hits &= hits - 1) {
                int separator = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (separator >= examinedUntil && separator < text.to && HEX[bytes[separator - 1] & 0xff]) {
                    Ipv6Names.examine(text, separator, ipv6);
                    examinedUntil = spellings.examine(separator);
                }
            }
        }
    }

    /** Sets the high bit of each byte that is a dash or a dot. With one added, the two differ only in their lowest bit. */
    private static long dotsAndDashes(long word) {
        long difference = (((word & LOW_BITS) + ONES) & 0x7e * ONES) ^ '.' * ONES;
        return ~((difference + LOW_BITS) | word | LOW_BITS);
    }

    private static long lastWord(byte[] bytes, int start) {
        long word = 0;
        for (int at = bytes.length - 1; at >= start; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xff);
        }
        return word;
    }
}
