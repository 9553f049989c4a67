package dev.logledger.report.check;

import dev.logledger.ledger.store.query.Filter;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.redaction.Secrets;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.measure.Groups;
import dev.logledger.report.measure.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One group of the chosen rows, or all of them.
 *
 * @param terms the {@code NAME=VALUE} that its rows share
 */
record Slice(List<String> terms, long count, Map<String, @Nullable Object> figures) {
    static final int MOST = 10_000;

    /** Returns the groups by {@code sort}, the largest first. The rows that are in no group are one too, so that none goes unjudged. */
    static List<Slice> of(RowScanner scanner, Selection selection, Groups.Question question) {
        Groups groups = Groups.of(
                scanner, selection, question, Dimensions.of(scanner.ledger(), selection), Groups.Membership.ANY_VALUE);
        List<Slice> slices = new ArrayList<>();
        for (Groups.Measured group : groups.first(MOST, key -> true).groups()) {
            slices.add(new Slice(termsOf(question.dimensions(), group.key().values()), group.count(), group.figures()));
        }
        if (groups.ungrouped() > 0) {
            List<String> terms =
                    question.dimensions().stream().map(name -> name + "=").toList();
            of(scanner, narrow(selection, terms), new Groups.Question(List.of(), question.measures(), Groups.COUNT))
                    .forEach(rest -> slices.add(new Slice(terms, rest.count, rest.figures)));
        }
        return slices;
    }

    /** Returns the selection's rows that meet all the terms. Values of one name would mean "or", so the selection's own give way. */
    static Selection narrow(Selection selection, List<String> terms) {
        Stream<String> own = selection.filters().getOrDefault(Filter.WHERE, List.of()).stream()
                .filter(term -> terms.stream()
                        .noneMatch(added ->
                                valueName(added).isPresent() && valueName(added).equals(valueName(term))));
        return selection.with(Filter.WHERE, Stream.concat(own, terms.stream()).toList());
    }

    Selection within(Selection selection) {
        return narrow(selection, terms);
    }

    String subject() {
        return terms.stream().map(Secrets::hide).collect(Collectors.joining(" "));
    }

    /** Returns words such as " with origin=web2", to follow "requests". */
    String with() {
        return terms.isEmpty() ? "" : " with " + StringUtils.abbreviate(subject(), Check.LONGEST_NAME);
    }

    double figure(Measure measure) {
        return figures.get(measure.key()) instanceof Number number ? number.doubleValue() : 0;
    }

    private static List<String> termsOf(List<String> names, List<@Nullable Object> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + "=" + Objects.toString(values.get(i), ""))
                .toList();
    }

    /** Returns the name of a term that asks for a value or a glob, and nothing for a comparison. */
    private static Optional<String> valueName(String term) {
        int operator = StringUtils.indexOfAny(term, "=~<>");
        return "=~".indexOf(term.charAt(operator)) < 0
                ? Optional.empty()
                : Optional.of(term.substring(0, operator).strip());
    }
}
