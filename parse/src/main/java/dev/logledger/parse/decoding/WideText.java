package dev.logledger.parse.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Converts UTF-16, and other encodings in which a line feed is not one byte, to UTF-8 as it is read. */
public final class WideText {
    private WideText() {}

    /**
     * Returns the encoding to convert from, or null if the bytes can be split into lines as they are. The stream's
     * position is unchanged.
     */
    public static @Nullable Charset detect(BufferedInputStream in, Charset declared) throws IOException {
        in.mark(4);
        String marked = withoutMark(new ByteArrayInputStream(in.readNBytes(4))).getBOMCharsetName();
        in.reset();
        return marked != null ? Charset.forName(marked) : isWide(declared) ? declared : null;
    }

    public static InputStream convertIfWide(BufferedInputStream in, Charset declared) throws IOException {
        Charset wide = detect(in, declared);
        return wide == null ? in : toUtf8(in, wide);
    }

    public static boolean isWide(Charset charset) {
        return !new String(Bytes.of("a\n"), charset).equals("a\n");
    }

    public static InputStream toUtf8(InputStream in, Charset charset) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(withoutMark(in), charset))
                .setCharset(UTF_8)
                .get();
    }

    private static BOMInputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_32LE, ByteOrderMark.UTF_32BE)
                .get();
    }
}
