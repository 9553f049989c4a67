package dev.logledger.parse.chunks;

import java.util.BitSet;

/**
 * How the text of a chunk differs from its source's, after a redaction or an erasure. The lines stay the same in number.
 *
 * @param length the length of the text as it is now
 * @param sourceLengths the length of each line in the source, with its line ending, which keeps offsets true
 * @param erased the lines that are now empty because they were erased, counted from 0
 */
public record Rewrite(int length, int[] sourceLengths, BitSet erased) {}
