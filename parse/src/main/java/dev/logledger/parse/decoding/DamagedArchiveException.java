package dev.logledger.parse.decoding;

import java.io.IOException;

/** Compressed data that is cut off, corrupt, or past a limit. */
public final class DamagedArchiveException extends IOException {
    private static final long serialVersionUID = 1;

    private final boolean cutOff;

    DamagedArchiveException(boolean cutOff, Exception cause) {
        super(
                cutOff
                        ? "the compressed data is cut off; its whole lines were read, and a complete copy will supply the rest"
                        : "the compressed data is corrupt (" + cause.getMessage() + "); try another copy",
                cause);
        this.cutOff = cutOff;
    }

    /** For data that exceeds a limit but may be valid. The message says how to load it through {@code unpacker}. */
    DamagedArchiveException(String excess, String unpacker) {
        super(excess + "; if it is a real log, `" + unpacker + " FILE | logledger load -` loads it");
        cutOff = false;
    }

    /** Whether the data is only truncated, so that the text decoded so far is valid. */
    public boolean isCutOff() {
        return cutOff;
    }
}
