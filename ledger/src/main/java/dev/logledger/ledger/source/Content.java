package dev.logledger.ledger.source;

import dev.logledger.parse.input.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** The text of an input as it stands now: decompressed, and converted if it was UTF-16. */
public interface Content {
    /** The bytes from an offset on; none if it is past the end. */
    InputStream openAt(long offset) throws IOException;

    /** When it had last changed, as of the reading of the bytes before an offset. */
    Instant modifiedAt(long offset);

    /** Up to this many bytes from an offset on. */
    default byte[] read(long offset, int length) throws IOException {
        try (InputStream in = openAt(offset)) {
            return Decoding.read(in, length);
        }
    }
}
