package dev.logledger.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @TempDir
    Path folder;

    private List<String> run(Class<?> example) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        example.getName(),
                        folder.resolve("logs.db").toString(),
                        "access.log")
                .redirectInput(new File("access.log"))
                .redirectErrorStream(true)
                .start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }

    @Test
    void parsesAStream() throws Exception {
        assertThat(run(ParseStream.class))
                .anyMatch(line -> line.matches("Line \\d+: 50\\d at 2024-05-12T.*"))
                .anyMatch(line -> line.startsWith("Line 121: expected"))
                .endsWith("397 rows, 3 rejected lines");
    }

    @Test
    void loadsADatabase() throws Exception {
        assertThat(run(LoadDatabase.class)).endsWith("397 new rows", "19 requests found nothing");
        assertThat(run(LoadDatabase.class)).endsWith("0 new rows", "19 requests found nothing");
    }
}
