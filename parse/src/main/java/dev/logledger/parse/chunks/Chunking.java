package dev.logledger.parse.chunks;

/** The size limits of a chunk. The line limit bounds the memory that many short lines need once parsed. */
public record Chunking(int bytes, int lines) {
    public static final Chunking DEFAULT = new Chunking(2 << 20, 1 << 15);
}
