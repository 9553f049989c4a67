package dev.logledger.question;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.report.dimension.Lookups;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Options as the user gave them. An address has them under the same names, so that {@code since=7d} is {@code --since 7d}. */
public record Choice(List<Given> options) {
    private static final String DASHES = "--";

    /** @param value null for an option that takes none */
    public record Given(String name, @Nullable String value) {}

    /** Returns what a command line has given of a group of options. */
    public static Choice givenIn(CommandSpec group) {
        return of(group, OptionSpec::originalStringValues);
    }

    /** Returns those of an address's parameters that choose rows. No other option can be given that way. */
    public static Choice ofRows(Map<String, List<String>> parameters) {
        return of(
                CommandSpec.forAnnotatedObject(new SelectionOptions()),
                option -> parameters.getOrDefault(nameOf(option), List.of()));
    }

    /** Reads the options with the command line's own code. */
    public Selection toSelection(Instant now, Lookups lookups) {
        SelectionOptions parsed = new SelectionOptions();
        try {
            new CommandLine(parsed)
                    .setExpandAtFiles(false)
                    .setAllowOptionsAsOptionParameters(true)
                    .parseArgs(asWords().toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new LogledgerException(e.getMessage() + ".", e);
        }
        return parsed.toSelection(now, lookups);
    }

    public List<String> asWords() {
        return options.stream().flatMap(Choice::wordsOf).toList();
    }

    public String asQuery() {
        return options.stream()
                .map(option ->
                        option.name + "=" + URLEncoder.encode(Objects.requireNonNullElse(option.value, "true"), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static Choice of(CommandSpec group, Function<OptionSpec, List<String>> valuesOf) {
        return new Choice(group.options().stream()
                .flatMap(option -> valuesOf.apply(option).stream()
                        .map(value -> new Given(nameOf(option), option.arity().max() == 0 ? null : value)))
                .distinct()
                .toList());
    }

    private static String nameOf(OptionSpec option) {
        return option.longestName().substring(DASHES.length());
    }

    private static Stream<String> wordsOf(Given option) {
        String name = DASHES + option.name;
        if (option.value == null) {
            return Stream.of(name);
        }
        return option.value.startsWith("-") ? Stream.of(name + "=" + option.value) : Stream.of(name, option.value);
    }
}
