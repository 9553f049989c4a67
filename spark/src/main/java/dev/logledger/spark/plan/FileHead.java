package dev.logledger.spark.plan;

import dev.logledger.parse.decoding.Decoding;
import dev.logledger.parse.formats.DetectedFormats;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.FormatDetector;
import dev.logledger.parse.parser.SourceHints;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/**
 * What the start of a file reveals.
 *
 * @param plain whether the file needs no decoding, so that it can be split
 * @param key see {@link PrefixKey}
 * @param start the first few bytes, which distinguish texts too short for a key
 */
public record FileHead(boolean plain, boolean binary, DetectedFormats detected, byte[] key, byte[] start)
        implements Serializable {
    private static final int START_BYTES = 32;

    static FileHead of(LogFile file, ReadOptions options, Configuration hadoop) throws IOException {
        boolean plain;
        try (InputStream raw = file.open(hadoop, 0)) {
            plain = Decoding.isPlain(raw, options.encoding());
        }
        byte[] text = readKeyText(file, options.encoding(), hadoop);
        try (InputStream in = file.openText(hadoop, options.encoding(), 0)) {
            FormatDetector detector =
                    FormatDetector.read(in, options, new SourceHints(file.uri().getPath(), file.modifiedAt(), null));
            return new FileHead(
                    plain,
                    detector.isBinary(),
                    detector.detected(),
                    PrefixKey.of(text),
                    Arrays.copyOf(text, Math.min(text.length, START_BYTES)));
        }
    }

    /** Whether the file still starts with the same text. False if it has been rotated away or truncated. */
    boolean stillOpens(LogFile file, Charset encoding, Configuration hadoop) throws IOException {
        return Arrays.equals(key, PrefixKey.of(readKeyText(file, encoding, hadoop)));
    }

    private static byte[] readKeyText(LogFile file, Charset encoding, Configuration hadoop) throws IOException {
        try (InputStream in = file.openText(hadoop, encoding, 0)) {
            return Decoding.read(in, PrefixKey.TEXT_BYTES);
        }
    }
}
