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
import dev.logledger.parse.row.Fields;
import dev.logledger.parse.row.Row;
import dev.logledger.parse.row.Severity;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts named values into a row: into columns where a vocabulary says so, and into {@code fields} otherwise. */
public final class PairMapper {
    private static final int MOST_REMEMBERED = 4096;
    private static final int MOST_PLANS = 256;

    private final Map<String, Optional<Term>> knownTerms = new HashMap<>();
    private final Vocabulary vocabulary;
    private final boolean requests;
    private final Filling filling;

    /** The plan for the last record, which the next record usually shares. */
    private MappingPlan plan = new MappingPlan(new Pairs(), name -> null);

    private @Nullable Object namesKey;
    private final Map<Object, MappingPlan> plansByKey = new IdentityHashMap<>();
    private boolean[] used = {};
    private final boolean readsLevels;

    /** @param requests whether impossible values reject the record, and {@code -} and empty values are NULL */
    public PairMapper(Vocabulary vocabulary, boolean requests, Times times) {
        this.vocabulary = vocabulary;
        this.requests = requests;
        readsLevels = vocabulary.term("level") != null;
        filling = new Filling(times, Escaping.NONE, true);
    }

    /** Returns the columns that the record's names map to. */
    public Set<Column> offered(Pairs pairs) {
        plan(pairs);
        return plan.offered;
    }

    /** Returns the value that would fill the column: the first, by precedence, that passes the check. */
    public @Nullable Pair find(Pairs pairs, Column column, Variable.Check check) {
        plan(pairs);
        for (int i : plan.order) {
            Pair pair = pairs.get(i);
            if (requireNonNull(plan.terms[i]).variable().column() == column
                    && pair.kind != Kind.JSON
                    && check.test(pair.bytes, pair.from, pair.to)) {
                return pair;
            }
        }
        return null;
    }

    public @Nullable Failure fill(Pairs pairs, Line line, Row row) {
        plan(pairs);
        used = used.length < pairs.size() ? new boolean[pairs.size()] : used;
        Arrays.fill(used, 0, pairs.size(), false);
        Map<Column, String> origins = row.keepsMapped() ? new EnumMap<>(Column.class) : null;
        for (int i : plan.order) {
            long before = row.presentColumns();
            Pair pair = pairs.get(i);
            FillResult result = offer(pairs, i, row);
            if (result == FillResult.IMPOSSIBLE && requests) {
                return Failure.certain(
                        Failure.Cause.INVALID,
                        line,
                        pair.position,
                        requireNonNull(plan.terms[i]).variable().description());
            }
            used[i] = result == FillResult.FILLED;
            noteOrigins(origins, row.presentColumns() & ~before, pair.parent != null ? pair.parent : pair.name);
        }
        long before = row.presentColumns();
        joinDateAndTime(pairs, row);
        noteOrigins(origins, row.presentColumns() & ~before, "time");
        before = row.presentColumns();
        readLevelNumber(pairs, row);
        noteOrigins(
                origins,
                row.presentColumns() & ~before,
                pairs.size() > 0 && origins != null && pairs.named("PRIORITY") != null ? "PRIORITY" : "level");
        for (int i = 0; i < pairs.size(); i++) {
            if (!used[i] && pairs.get(i).parent == null) {
                putField(pairs.get(i), row);
            }
        }
        if (origins != null) {
            row.setMapped(new Row.Mapped(pairs.toMap(), origins, row.fields().size(), pairs.namedByRecord, Map.of()));
        }
        return null;
    }

    private static void noteOrigins(@Nullable Map<Column, String> origins, long filledColumns, String name) {
        for (long filled = filledColumns; origins != null && filled != 0; filled &= filled - 1) {
            origins.put(Column.ALL.get(Long.numberOfTrailingZeros(filled)), name);
        }
    }

    /** Reads a time that is logged in two values. Both stay in {@code fields}, where their zone may be too. */
    private void joinDateAndTime(Pairs pairs, Row row) {
        if (row.has(Column.TIMESTAMP) || plan.dateIndex < 0 || plan.clockIndex < 0) {
            return;
        }
        String joined = pairs.get(plan.dateIndex).text() + " "
                + pairs.get(plan.clockIndex).text();
        String zone = pairs.textOf("tz");
        byte[] text = Bytes.of(zone.isEmpty() ? joined : joined + " " + zone);
        if (filling.times.scanLoosely(text, 0, text.length) == text.length) {
            filling.times.fill(row);
        }
    }

    private void readLevelNumber(Pairs pairs, Row row) {
        String level = readsLevels && !row.has(Column.LEVEL) ? LevelNumbers.levelOf(pairs) : null;
        if (level != null) {
            row.setText(Column.LEVEL, Bytes.of(level));
        }
    }

    /** Fills empty columns from the pairs, ignoring the names in {@code passedOver}. */
    public void fillColumns(Pairs pairs, Row row, Collection<String> passedOver) {
        plan(pairs);
        for (int i : plan.order) {
            if (!passedOver.contains(plan.names[i])) {
                offer(pairs, i, row);
            }
        }
        readLevelNumber(pairs, row);
    }

    private FillResult offer(Pairs pairs, int index, Row row) {
        Pair pair = pairs.get(index);
        Variable variable = requireNonNull(plan.terms[index]).variable();
        if (pair.kind == Kind.JSON || (variable.column() != null && row.has(variable.column()))) {
            return FillResult.MISPLACED;
        }
        // Of {"level":"gold","severity":"error"}, the known name is the log level.
        if (variable.column() == Column.LEVEL
                && plan.levelKeys > 1
                && !isSeverity(pair.bytes, pair.from, pair.to)
                && find(pairs, Column.LEVEL, PairMapper::isSeverity) != null) {
            return FillResult.MISPLACED;
        }
        filling.row = row;
        filling.line.view(pair.bytes, pair.from, pair.to);
        return variable.filler().fill(filling, pair.from, pair.to);
    }

    private static boolean isSeverity(byte[] bytes, int from, int to) {
        return Severity.ofLevel(bytes, from, to) != null;
    }

    private void putField(Pair pair, Row row) {
        if (pair.kind != Kind.TEXT) {
            row.fields().putJson(pair.name, pair.bytes, pair.from, pair.to);
        } else if (!requests || !Escaping.isAbsent(pair.bytes, pair.from, pair.to)) {
            putText(pair, row.fields());
        }
    }

    private static void putText(Pair pair, Fields fields) {
        if (pair.isPlainJsonString) {
            fields.putJson(pair.name, pair.bytes, pair.from - 1, pair.to + 1);
        } else {
            fields.put(pair.name, pair.bytes, pair.from, pair.to);
        }
    }

    private void plan(Pairs pairs) {
        Object key = pairs.namesKey();
        if (key != null && key != namesKey) {
            if (plansByKey.size() > MOST_PLANS) {
                plansByKey.clear();
            }
            plan = plansByKey.computeIfAbsent(key, unused -> new MappingPlan(pairs, this::lookUp));
        } else if (key == null && !plan.isFor(pairs)) {
            plan = new MappingPlan(pairs, this::lookUp);
        }
        namesKey = key;
    }

    private @Nullable Term lookUp(String name) {
        if (knownTerms.size() > MOST_REMEMBERED) {
            knownTerms.clear();
        }
        return knownTerms
                .computeIfAbsent(name, key -> Optional.ofNullable(vocabulary.term(key)))
                .orElse(null);
    }
}
