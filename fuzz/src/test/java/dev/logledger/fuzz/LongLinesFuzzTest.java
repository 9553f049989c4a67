package dev.logledger.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.FormatChoice;
import java.io.IOException;

/** A sample with a piece repeated many times, since deep recursion and quadratic time do not show in short lines. */
class LongLinesFuzzTest {
    private static final int ADDED = 100_000;

    @FuzzTest
    void fuzz(FuzzedDataProvider data) throws IOException {
        Format format = data.pickValue(BuiltInFormats.ALL);
        String sample = format.about().sample();
        int from = data.consumeInt(0, sample.length());
        int to = Math.min(sample.length(), from + data.consumeInt(0, 40));
        String name = data.consumeBoolean() ? format.name() : FormatChoice.DETECT;
        String end = data.consumeBoolean() ? "" : sample.substring(to);
        String piece = (sample.substring(from, to) + data.consumeAsciiString(4)).replace('\n', ' ');
        String log = sample.substring(0, from) + piece.repeat(ADDED / Math.max(1, piece.length())) + end;
        Parsing.check(Parsing.BASE.withFormat(name), Bytes.of(log));
    }
}
