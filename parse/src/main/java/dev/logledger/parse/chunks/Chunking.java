package dev.logledger.parse.chunks;

/** How large chunks get. The limit on lines bounds the memory that very short ones need once they are parsed. */
public record Chunking(int bytes, int lines) {
    public static final Chunking DEFAULT = new Chunking(2 << 20, 1 << 15);
}
