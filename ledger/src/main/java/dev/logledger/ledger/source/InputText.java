package dev.logledger.ledger.source;

import dev.logledger.parse.decoding.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** The text of an input as it stands now: decompressed, and converted if it was UTF-16. */
public interface InputText {
    /** The bytes from an offset on; none if it is past the end. */
    InputStream openAt(long offset) throws IOException;

    /** When it had last changed, as of the reading of the bytes before an offset. */
    Instant modifiedAt(long offset);

    /** Whether its end is known to be only where the writing has got to, as in an open pipe or a cut archive. */
    default boolean isUnfinished() {
        return false;
    }

    /** Throws if the text is corrupt. Call it before any of it is stored. */
    default void checkIntact() throws IOException {}

    /** How far into the input reading has got, for a progress bar. */
    default long bytesRead() {
        return 0;
    }

    /** The same text as the later part of a longer one. Nothing before {@code bytesBefore} can be read. */
    default InputText after(long bytesBefore) {
        InputText whole = this;
        return bytesBefore == 0
                ? this
                : new InputText() {
                    @Override
                    public InputStream openAt(long offset) throws IOException {
                        return whole.openAt(offset - bytesBefore);
                    }

                    @Override
                    public Instant modifiedAt(long offset) {
                        return whole.modifiedAt(offset - bytesBefore);
                    }
                };
    }

    /** Up to this many bytes from an offset on. */
    default byte[] read(long offset, int length) throws IOException {
        try (InputStream in = openAt(offset)) {
            return Decoding.read(in, length);
        }
    }
}
