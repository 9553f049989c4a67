package dev.logledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who can read the files of rows that commands write. */
class OutputAccessTest {
    @TempDir
    Path folder;

    private Outcome run(Object... arguments) {
        return Outcome.on(folder.resolve("logs.db"), arguments);
    }

    private Path log;
    private Path output;

    @BeforeEach
    void load() throws IOException {
        log = Files.writeString(folder.resolve("a.log"), Outcome.requests(3) + "192.0.2.1 - - [12/May\n");
        output = folder.resolve("output");
        run("load", log);
    }

    private void write(String command) {
        assertThat(run((Object[]) command.replace("OUT", output.toString())
                                .replace("LOG", log.toString())
                                .split(" "))
                        .status())
                .isZero();
    }

    private static void setMode(Path file, String mode) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }

    private String outputMode() throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(output));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export --force --jsonl OUT",
                "export --force --parquet OUT",
                "export --force --snapshot OUT",
                "report --show-addresses --html OUT",
                "load LOG --rejects OUT"
            })
    void aFileHasTheModeOfTheDatabaseAndIsNeverWidened(String command) throws IOException {
        setMode(folder.resolve("logs.db"), "rw-rw----");
        write(command);
        assertThat(outputMode()).isEqualTo("rw-rw----");
        setMode(output, "rw-r--r--");
        write(command);
        assertThat(outputMode()).isEqualTo("rw-r-----");
    }

    @Test
    void theGroupOfTheDatabaseGetsNothingThatTheReplacedFileGaveAnother() throws IOException {
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "Only root may give a file any group");
        Path database = folder.resolve("logs.db");
        setMode(database, "rw-r-----");
        Files.setAttribute(database, "unix:gid", 4711);
        write("export --jsonl OUT");
        assertThat(Files.getAttribute(output, "unix:gid")).isEqualTo(4711);
        assertThat(outputMode()).isEqualTo("rw-r-----");
        Files.setAttribute(output, "unix:gid", 4712);
        write("export --force --jsonl OUT");
        assertThat(outputMode()).isEqualTo("rw-------");
    }

    @Test
    void deadLettersHaveNoDatabaseAndArePrivate() throws IOException {
        setMode(Files.writeString(output, "1\told\n"), "rw-r--r--");
        Outcome.of("", "parse", log, "--dead-letter", output);
        assertThat(output).content().startsWith("4\t192.0.2.1");
        assertThat(outputMode()).isEqualTo("rw-------");
    }
}
