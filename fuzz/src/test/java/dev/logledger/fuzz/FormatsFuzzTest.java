package dev.logledger.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.FormatChoice;
import dev.logledger.parse.options.ReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Every built-in format, by name and by detection. The words before the log choose formats and options. */
class FormatsFuzzTest {
    /** What no sample shows: records of several lines, and escapes. */
    private static final List<String> OTHER_LOGS = List.of(
            "2024-05-12 14:22:01 ERROR failed\r\njava.io.IOException: a\r\n\tat a.B.c(B.java:1)\r\n\r\nCaused by: b\r\n",
            "2024-05-12T14:22:01Z stdout P {\"a\":\n2024-05-12T14:22:01Z stderr F b\n2024-05-12T14:22:01Z stdout F 1}\n",
            "{\"log\":\"a\",\"stream\":\"stdout\",\"time\":\"2024-05-12T14:22:01Z\"}\n{\"log\":\"\\ud83d\\n\",\"stream\":\"stdout\",\"time\":\"2024-05-12T14:22:01Z\"}\n",
            "{\"msg\":\"\\ud83d\\ude00\\x22\",\"\\u00e9\":[{\"a\":-1e9}],\"level\":030,\"n\":NaN,}\n{ \"a\" : {} }",
            "\ufefflevel=warn msg=\"é\\\"\\u00e9\" ts=1715523721.5 took=1.5ms\n\0\0Traceback (most recent call last):\n  File \"a\"\nKeyError: 1");

    static Stream<byte[]> seeds() {
        return Stream.concat(
                samples(), OTHER_LOGS.stream().flatMap(log -> Stream.of(Case.seed("", log), Case.seed("short", log))));
    }

    private static Stream<byte[]> samples() {
        return BuiltInFormats.ALL.stream()
                .flatMap(format -> Stream.of(format.name(), FormatChoice.DETECT, "sjis proxied")
                        .map(words -> Case.seed(words, format.about().sample() + "\n")));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte @NotNull @WithLength(max = Case.LONGEST) [] input) throws Exception {
        Case given = Case.of(input);
        List<String> words = List.of(given.config().split(" "));
        ReadOptions options = Parsing.BASE;
        for (Format format : BuiltInFormats.ALL) {
            options = words.contains(format.name()) ? options.withFormat(format.name()) : options;
        }
        options = words.contains("sjis") ? options.withEncoding(Charset.forName("Shift_JIS")) : options;
        options = words.contains("proxied") ? options.withTrustedProxies(List.of("0.0.0.0/0", "::/1")) : options;
        options = words.contains("short") ? options.withMaxLineBytes(150) : options;
        Parsing.check(options, given.log());
    }
}
