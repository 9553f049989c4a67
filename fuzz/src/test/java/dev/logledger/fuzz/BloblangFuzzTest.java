package dev.logledger.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Bloblang alone, where no YAML stands between the fuzzer and the language. */
class BloblangFuzzTest {
    /** Examples of the limits, which take many seconds once they are instrumented. */
    private static final Pattern COSTLY =
            Pattern.compile("error: .*(limit|steps|elements|MiB)|(repeat|range)\\([^)]*\\d{4}");

    /** The language's own examples, each {@code [MESSAGE >>> ]MAPPING ==> RESULT}. */
    static Stream<byte[]> seeds() throws IOException {
        List<String> examples = new ArrayList<>();
        try (Stream<Path> files = Files.list(Repository.ROOT.resolve("bloblang/src/test/examples"))) {
            for (Path file : files.sorted().toList()) {
                examples.addAll(Files.readAllLines(file));
            }
        }
        return examples.stream()
                .filter(line -> line.contains(" ==> ") && !COSTLY.matcher(line).find())
                .map(line -> line.split(" ==> ")[0].replace('¶', '\n').split(" >>> "))
                .map(parts -> Case.seed(parts[parts.length - 1], parts.length > 1 ? parts[0] : "{}"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte @NotNull @WithLength(max = Case.LONGEST) [] input) throws Exception {
        Case given = Case.of(input);
        Mappings.check(given.config(), given.log());
    }
}
