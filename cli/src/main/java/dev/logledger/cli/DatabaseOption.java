package dev.logledger.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --db} option. */
final class DatabaseOption {
    private static final Path DEFAULT = Path.of("logs.db");

    @Option(names = "--db", paramLabel = "FILE", description = "The database (default: logs.db).")
    Path path = DEFAULT;

    boolean isDefault() {
        return path.equals(DEFAULT);
    }
}
