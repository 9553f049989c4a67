package dev.logledger.parse.decoding;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Undoes compression and wide encodings. */
public final class Decoding {
    private Decoding() {}

    /** The bytes that lines, offsets and hashes refer to. */
    public static InputStream text(InputStream raw, Charset encoding) throws IOException {
        BufferedInputStream in = new BufferedInputStream(raw);
        String compression = Compression.detect(in);
        return WideText.convertIfWide(
                compression == null ? in : new BufferedInputStream(Compression.inflate(compression, in)), encoding);
    }

    /** Whether its text is its bytes, so that any offset is quick to reach. */
    public static boolean isPlain(InputStream raw, Charset encoding) throws IOException {
        BufferedInputStream in = new BufferedInputStream(raw);
        return Compression.detect(in) == null && WideText.detect(in, encoding) == null;
    }

    /** Up to this many bytes, as {@link #fill} reads them. */
    public static byte[] read(InputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        return Arrays.copyOf(bytes, fill(in, bytes, length));
    }

    /** Reads until it has this many bytes, or the text ends or is cut off. Returns how many it has. */
    public static int fill(InputStream in, byte[] buffer, int length) throws IOException {
        int filled = 0;
        try {
            for (int count = 0; count >= 0 && filled < length; filled += Math.max(count, 0)) {
                count = in.read(buffer, filled, length - filled);
            }
        } catch (DamagedArchiveException damage) {
            if (!damage.isCutOff()) {
                throw damage;
            }
        }
        return filled;
    }
}
