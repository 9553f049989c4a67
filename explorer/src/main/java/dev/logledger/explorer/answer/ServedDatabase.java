package dev.logledger.explorer.answer;

import dev.logledger.parse.text.ShellWords;
import dev.logledger.question.Choice;
import dev.logledger.report.dimension.Lookups;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The database that an explorer serves, and the lookups that it was started with.
 *
 * @param lookupOptions the options that gave the lookups, which the commands on the page repeat
 */
public record ServedDatabase(Path database, Lookups lookups, Choice lookupOptions) {
    private static final Path DEFAULT_DATABASE = Path.of("logs.db");

    /** Returns a command line on this database. */
    String command(List<String> words) {
        Stream<String> where =
                database.equals(DEFAULT_DATABASE) ? Stream.empty() : Stream.of("--db", database.toString());
        return Stream.concat(words.stream(), where)
                .map(ShellWords::of)
                .collect(Collectors.joining(" ", "logledger ", ""));
    }
}
