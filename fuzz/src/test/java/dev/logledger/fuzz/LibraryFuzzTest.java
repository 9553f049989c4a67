package dev.logledger.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.logledger.bloblang.library.Definition;
import dev.logledger.bloblang.library.Library;
import dev.logledger.bloblang.value.JsonWriter;
import dev.logledger.parse.bytes.Bytes;
import java.util.List;
import java.util.stream.Collectors;

/** Bloblang's methods and operators on awkward values. Changing a mapping's bytes seldom gives another one that compiles. */
class LibraryFuzzTest {
    private static final int DEEPEST = 3;
    private static final List<Definition> METHODS =
            Library.GROUPS.stream().flatMap(group -> group.methods().stream()).toList();
    private static final List<String> OPERATORS = List.of("+ - * / % < >= == && |".split(" "));
    private static final List<String> VALUES = List.of("""
            0 1 -1 2 64 0.5 -0.0 2147483648 9223372036854775807 -9223372036854775808 this.big this.huge this.tiny
            (-1).log() 0.log() null true deleted() [] {} this this.a content() "" "a" "é😀" "-" "a.0.-" "hex" "base64" "ascii85"
            "sha256" "crc32" "UTC" "1h" "P1Y" "%Y%j%s" "2006-01-02" "%*.3v" "(a)|$" "$..a[-1:]" "2024-05-12T14:22:01Z"
            "ff".decode("hex") 0.ts_tz("UTC") 9000000000000000.ts_tz("UTC")""".split("\\s+"));
    private static final byte[] MESSAGE = Bytes.of(
            "{\"a\":[1,\"b\",{\"a\":null}],\"big\":18446744073709551615,\"huge\":1e999999999,\"tiny\":1e-999999999}");

    @FuzzTest
    void fuzz(FuzzedDataProvider data) {
        Mappings.check("root = " + call(data, 0), MESSAGE);
    }

    private static String call(FuzzedDataProvider data, int depth) {
        Definition method = data.pickValue(METHODS);
        return "(" + value(data, depth + 1) + ")." + method.name()
                + method.parameters().stream()
                        .takeWhile(parameter -> !parameter.isOptional() || data.consumeBoolean())
                        .map(parameter -> value(data, depth + 1))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String value(FuzzedDataProvider data, int depth) {
        return switch (data.consumeInt(0, depth < DEEPEST ? 9 : 5)) {
            case 5 -> JsonWriter.compact(data.consumeAsciiString(24));
            case 6 -> call(data, depth);
            case 7 -> "[" + value(data, depth + 1) + ", " + value(data, depth + 1) + "]";
            case 8 -> "{\"a\": " + value(data, depth + 1) + "}";
            case 9 ->
                "(" + value(data, depth + 1) + " " + data.pickValue(OPERATORS) + " " + value(data, depth + 1) + ")";
            default -> data.pickValue(VALUES);
        };
    }
}
