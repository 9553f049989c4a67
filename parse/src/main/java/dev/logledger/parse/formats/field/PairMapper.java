package dev.logledger.parse.formats.field;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Pairs.Kind;
import dev.logledger.parse.formats.field.Pairs.Pair;
import dev.logledger.parse.formats.field.Variable.FillResult;
import dev.logledger.parse.formats.field.Vocabulary.Term;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts named values into a row: into columns where a vocabulary says so, and into {@code fields} otherwise. */
public final class PairMapper {
    private final Vocabulary vocabulary;
    private final boolean requests;
    private final Filling filling;

    /** The last record's names and their terms, cached because the next record usually has the same names. */
    private String[] names = {};

    private @Nullable Term[] terms = {};
    /** The indexes of the names that have a term, in order of precedence. */
    private int[] order = {};

    private boolean[] used = {};
    private final Set<Column> offered = EnumSet.noneOf(Column.class);

    /** @param requests whether impossible values reject the record, and {@code -} and empty values are NULL */
    public PairMapper(Vocabulary vocabulary, boolean requests, Times times) {
        this.vocabulary = vocabulary;
        this.requests = requests;
        filling = new Filling(times, Escaping.NONE, true);
    }

    /** Returns the columns that the record's names map to. */
    public Set<Column> offered(Pairs pairs) {
        plan(pairs);
        return offered;
    }

    /** Whether some value for the column starts with a digit, or with the dash that servers log for no value. */
    public boolean hasNumber(Pairs pairs, Column column) {
        plan(pairs);
        for (int i : order) {
            Pair pair = pairs.get(i);
            if (requireNonNull(terms[i]).variable().column() == column
                    && pair.kind != Kind.JSON
                    && pair.to > pair.from
                    && (pair.bytes[pair.from] == '-' || Bytes.isDigit(pair.bytes[pair.from]))) {
                return true;
            }
        }
        return false;
    }

    public @Nullable Failure fill(Pairs pairs, Line line, Row row) {
        plan(pairs);
        Arrays.fill(used, false);
        Map<Column, String> origins = row.keepsMapped() ? new EnumMap<>(Column.class) : null;
        for (int i : order) {
            long before = row.presentColumns();
            FillResult result = offer(pairs.get(i), i, row);
            if (result == FillResult.IMPOSSIBLE && requests) {
                return Failure.certain(
                        Failure.Cause.INVALID,
                        line,
                        pairs.get(i).position,
                        requireNonNull(terms[i]).variable().description());
            }
            used[i] = result == FillResult.FILLED;
            for (long filled = origins == null ? 0 : row.presentColumns() & ~before;
                    filled != 0;
                    filled &= filled - 1) {
                requireNonNull(origins).put(Column.ALL.get(Long.numberOfTrailingZeros(filled)), names[i]);
            }
        }
        for (int i = 0; i < used.length; i++) {
            if (!used[i]) {
                putField(pairs.get(i), row);
            }
        }
        if (origins != null) {
            row.setMapped(new Row.Mapped(pairs.toMap(), origins, row.fields().size(), pairs.namedByRecord, Map.of()));
        }
        return null;
    }

    /** Fills empty columns from the pairs, ignoring the names in {@code passedOver}. */
    public void fillColumns(Pairs pairs, Row row, Collection<String> passedOver) {
        plan(pairs);
        for (int i : order) {
            if (!passedOver.contains(names[i])) {
                offer(pairs.get(i), i, row);
            }
        }
    }

    private FillResult offer(Pair pair, int index, Row row) {
        Variable variable = requireNonNull(terms[index]).variable();
        if (pair.kind == Kind.JSON || (variable.column() != null && row.has(variable.column()))) {
            return FillResult.MISPLACED;
        }
        filling.row = row;
        filling.line.view(pair.bytes, pair.from, pair.to);
        return variable.filler().fill(filling, pair.from, pair.to);
    }

    private void putField(Pair pair, Row row) {
        if (pair.kind != Kind.TEXT) {
            row.fields().putJson(pair.name, pair.bytes, pair.from, pair.to);
        } else if (!requests || !Escaping.isAbsent(pair.bytes, pair.from, pair.to)) {
            row.fields().put(pair.name, pair.bytes, pair.from, pair.to);
        }
    }

    private void plan(Pairs pairs) {
        int size = pairs.size();
        boolean same = size == names.length;
        for (int i = 0; same && i < size; i++) {
            same = pairs.get(i).name.equals(names[i]);
        }
        if (!same) {
            replan(pairs);
        }
    }

    private void replan(Pairs pairs) {
        int size = pairs.size();
        names = new String[size];
        terms = new Term[size];
        used = new boolean[size];
        offered.clear();
        int[] ranked = new int[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            names[i] = pairs.get(i).name;
            Term term = vocabulary.term(names[i]);
            terms[i] = term;
            if (term != null) {
                ranked[count++] = term.rank() << 16 | i;
                if (term.variable().column() != null) {
                    offered.add(term.variable().column());
                }
            }
        }
        order = Arrays.copyOf(ranked, count);
        Arrays.sort(order);
        Arrays.setAll(order, i -> order[i] & 0xffff);
    }
}
