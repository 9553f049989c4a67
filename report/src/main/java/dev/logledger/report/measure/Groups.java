package dev.logledger.report.measure;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.columns.Capacity;
import dev.logledger.ledger.columns.Dictionary;
import dev.logledger.ledger.columns.Grouping;
import dev.logledger.ledger.columns.KeyList;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.query.PartReader;
import dev.logledger.ledger.store.query.RowScanner;
import dev.logledger.ledger.store.query.RowValues;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.report.count.TextCounter;
import dev.logledger.report.dimension.Dimensions;
import dev.logledger.report.dimension.GroupKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks the groups that dimensions make, and measures each. If they are many, only the winners are measured, in a second
 * pass. Without dimensions, all rows are one group.
 */
public final class Groups {
    public static final String COUNT = "count";

    private static final int MOST_MEASURED = 2000;
    private static final int MOST_BYTES = Capacity.upTo(160 << 20);

    /** Which rows belong to a group. One that has none of the values never does. */
    public enum Membership {
        ANY_VALUE,
        /** Nor does a row that is asked for a crawler or a referring site that it lacks. */
        NEEDS_CRAWLER_AND_SITE
    }

    /** @param sort a dimension, {@link #COUNT} or a measure's key */
    public record Question(List<String> dimensions, List<Measure> measures, String sort) {}

    /** @param figures by their measures' keys; null where no row had a value */
    public record Measured(GroupKey key, long count, Map<String, @Nullable Object> figures) {}

    /**
     * The first groups, in order.
     *
     * @param mayLackGroups whether there were too many groups or values to be sure that these are the first
     * @param estimates the keys of the measures whose figures are not all exact
     */
    public record Winners(List<Measured> groups, boolean mayLackGroups, Set<String> estimates) {}

    private final RowScanner scanner;
    private final Selection selection;
    private final Question question;
    private final Dimensions known;
    private final List<RowValues> dimensions;
    private final List<Measure.Reader> readers;
    private final GroupOrder order;
    private final long mostBytes;
    private final Membership membership;

    /** The order decides which of these two ranks the groups. */
    private final TextCounter counter = new TextCounter(TextCounter.LARGE);

    private final Leaders leaders;

    private final Map<List<String>, Group> measured = new ConcurrentHashMap<>();
    private final AtomicLong selected = new AtomicLong();
    private final AtomicLong ungrouped = new AtomicLong();
    private final AtomicLongArray leftOut;
    private volatile boolean isMeasuring = true;

    /**
     * Counts the selected rows.
     *
     * @param mostBytes the memory for the measured groups, and as much again for the {@link Leaders}
     */
    Groups(
            RowScanner scanner,
            Selection selection,
            Question question,
            Dimensions known,
            Membership membership,
            long mostBytes) {
        this.membership = membership;
        this.mostBytes = mostBytes;
        this.scanner = scanner;
        this.selection = selection;
        this.question = question;
        this.known = known;
        dimensions = question.dimensions.stream().map(known::named).toList();
        readers = question.measures.stream()
                .map(measure -> measure.readerIn(known))
                .toList();
        leftOut = new AtomicLongArray(readers.size());
        order = new GroupOrder(question, known, this::keyOf);
        leaders = new Leaders(
                sortedBy(question.measures), (texts, group) -> order.standingOf(texts, group, 0), order, mostBytes);
        read(this::count);
    }

    /** Counts the selected rows. */
    public static Groups of(
            RowScanner scanner, Selection selection, Question question, Dimensions known, Membership membership) {
        return new Groups(scanner, selection, question, known, membership, MOST_BYTES);
    }

    /** How many rows belong to no group. */
    public long ungrouped() {
        return ungrouped.get();
    }

    public boolean hasNoRows() {
        return selected.get() == 0;
    }

    /** How many of the grouped rows have a value that a measure could not take, such as a word in a sum. */
    public long leftOutOf(Measure measure) {
        return leftOut.get(question.measures.indexOf(measure));
    }

    /** Call it once. */
    public Winners first(int limit, Predicate<GroupKey> isWanted) {
        Predicate<List<String>> isTaken = texts -> isWanted.test(keyOf(texts));
        boolean mayLackGroups = !isMeasuring && measureWinners(limit, isTaken);
        Set<String> estimates = new LinkedHashSet<>();
        List<Measured> groups = measured.entrySet().stream()
                .filter(group -> isTaken.test(group.getKey()))
                .map(group -> order.standingOf(group.getKey(), group.getValue(), order.measure))
                .sorted(order)
                .limit(limit)
                .map(standing -> resultOf(standing.texts(), estimates))
                .toList();
        return new Winners(groups, mayLackGroups, estimates);
    }

    private Measured resultOf(List<String> texts, Set<String> estimates) {
        Group group = requireNonNull(measured.get(texts));
        Map<String, @Nullable Object> figures = new LinkedHashMap<>();
        for (int i = 0; i < readers.size(); i++) {
            Measure measure = question.measures.get(i);
            Number result = group.figure(i).result();
            figures.put(measure.key(), result == null ? null : measure.show(result, known.clock()));
            if (group.figure(i).isEstimate()) {
                estimates.add(measure.key());
            }
        }
        return new Measured(keyOf(texts), group.count(), figures);
    }

    private void count(Rows all, PartReader reader) {
        List<TextColumn> columns = columnsOf(all, reader);
        Rows rows = grouped(all, columns);
        selected.addAndGet(all.size());
        ungrouped.addAndGet(all.size() - rows.size());
        Grouping groups = group(rows, columns);
        List<@Nullable BatchValues> values = valuesOf(rows, reader);
        IntStream.range(0, values.size()).forEach(i -> {
            BatchValues read = values.get(i);
            leftOut.addAndGet(i, read == null ? 0 : read.leftOut);
        });
        if (!columns.isEmpty()
                && (measured.size() + groups.size() > MOST_MEASURED || Group.bytesOf(measured.values()) > mostBytes)) {
            isMeasuring = false;
            measured.clear();
        }
        boolean measures = isMeasuring;
        Map<Integer, Rows> members =
                (measures ? values : sortedBy(values)).stream().anyMatch(Objects::nonNull)
                        ? groups.split(group -> true)
                        : Map.of();
        rank(groups, columns, members, values);
        for (int group = 0; measures && group < groups.size(); group++) {
            measured.computeIfAbsent(textsOf(columns, groups.sample(group)), key -> new Group(question.measures))
                    .add(groups.count(group), members.get(group), values);
        }
        if (columns.isEmpty()) {
            Group.fit(measured.values(), mostBytes);
        }
    }

    private Rows grouped(Rows all, List<TextColumn> columns) {
        Rows rows = columns.isEmpty() ? all : all.none();
        for (int i = 0; i < columns.size() && rows.size() < all.size(); i++) {
            rows = rows.or(all.having(columns.get(i)));
        }
        for (int i = 0; i < columns.size() && membership == Membership.NEEDS_CRAWLER_AND_SITE; i++) {
            String name = question.dimensions.get(i);
            if (name.equals(Dimensions.CRAWLER) || name.equals(Dimensions.REFERRER_SITE)) {
                rows = rows.having(columns.get(i));
            }
        }
        return rows;
    }

    private void rank(
            Grouping groups, List<TextColumn> columns, Map<Integer, Rows> members, List<@Nullable BatchValues> values) {
        KeyList.Writer writer = (key, row) -> {
            for (int i = 0; i < columns.size(); i++) {
                (i == 0 ? key : key.separate()).append(columns.get(i), row);
            }
        };
        if (order.isByCount()) {
            counter.add(groups, writer);
        } else if (!columns.isEmpty()) {
            leaders.add(groups, writer, members, sortedBy(values));
        }
    }

    /** Returns whether a group that belongs among the winners may be missing. */
    private boolean measureWinners(int limit, Predicate<List<String>> isWanted) {
        if (!order.isByCount()) {
            measureAgain(leaders.best(limit, isWanted));
            return leaders.isEstimate();
        }
        List<Integer> best = counter.best(
                limit,
                code -> isWanted.test(counter.partsOf(code)),
                Comparator.comparing(code -> keyOf(counter.partsOf(code))));
        measureAgain(best.stream().map(counter::partsOf).toList());
        return counter.isEstimate(best, limit);
    }

    private void measureAgain(List<List<String>> winners) {
        measured.clear();
        List<Dictionary> wanted =
                dimensions.stream().map(dimension -> new Dictionary()).toList();
        for (List<String> winner : winners) {
            measured.put(winner, new Group(question.measures));
            IntStream.range(0, wanted.size())
                    .forEach(i -> wanted.get(i).codeOf(Bytes.of(winner.get(i)), 0, Bytes.of(winner.get(i)).length));
        }
        read((all, reader) -> {
            List<TextColumn> columns = columnsOf(all, reader);
            Rows rows = all;
            for (int i = 0; i < columns.size(); i++) {
                Dictionary texts = wanted.get(i);
                rows = rows.where(
                        columns.get(i), (text, from, to) -> from == to || texts.find(text, from, to) != Texts.ABSENT);
            }
            Grouping groups = group(rows, columns);
            List<@Nullable BatchValues> values = valuesOf(rows, reader);
            groups.split(group -> measured.containsKey(textsOf(columns, groups.sample(group))))
                    .forEach((group, members) -> requireNonNull(measured.get(textsOf(columns, groups.sample(group))))
                            .add(members.size(), members, values));
            Group.fit(measured.values(), mostBytes);
        });
    }

    /** Of a list with an item for each measure, returns the item of the measure that is sorted by, if there is one. */
    private <T extends @Nullable Object> List<T> sortedBy(List<T> ofEachMeasure) {
        return ofEachMeasure.subList(Math.max(0, order.measure), order.measure + 1);
    }

    private List<@Nullable BatchValues> valuesOf(Rows rows, PartReader reader) {
        List<@Nullable BatchValues> values = new ArrayList<>();
        readers.forEach(measure -> values.add(rows.isEmpty() ? null : measure.read(rows, reader)));
        return values;
    }

    private List<TextColumn> columnsOf(Rows rows, PartReader reader) {
        return dimensions.stream()
                .map(dimension -> dimension.texts(rows, reader))
                .toList();
    }

    private GroupKey keyOf(List<String> texts) {
        return new GroupKey(IntStream.range(0, texts.size())
                .<@Nullable Object>mapToObj(
                        i -> texts.get(i).isEmpty() ? null : dimensions.get(i).meaningOf(texts.get(i)))
                .toList());
    }

    private static Grouping group(Rows rows, List<TextColumn> columns) {
        Grouping groups = new Grouping(rows);
        columns.forEach(groups::by);
        return groups;
    }

    private static List<String> textsOf(List<TextColumn> columns, int row) {
        return columns.stream().map(column -> column.text(row)).toList();
    }

    private void read(RowScanner.Receiver receiver) {
        int most = known.anyNeedsTable() ? PartReader.MOST_FETCHED : Integer.MAX_VALUE;
        scanner.read(selection, (rows, reader) -> rows.slices(most).forEach(some -> receiver.accept(some, reader)));
    }
}
