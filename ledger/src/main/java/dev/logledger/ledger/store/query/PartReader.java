package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.NumberCodes;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.store.BatchReader;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PackedValues;
import dev.logledger.ledger.store.Segment;
import dev.logledger.parse.row.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads parts on one connection, and from the table what a batch does not hold. It serves one thread at a time. */
public final class PartReader {
    /** Values from the table are not bounded as a segment's are, so ask for those of no more rows than these at once. */
    public static final int MOST_FETCHED = 8192;

    public static final int MESSAGE_CHARACTERS = 2000;

    public final Ledger ledger;
    private final Batch batch = new Batch();
    private final Map<Selection, Sieve> sieves = new HashMap<>();
    private @Nullable BatchReader table;

    PartReader(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Returns a column for each name of a field or column. Its texts are for {@link NamedValues#decode}. */
    public List<TextColumn> named(Rows rows, List<String> names) {
        boolean areFields = names.stream().noneMatch(name -> NamedValues.isColumn(ledger, name));
        return fetch(
                areFields ? rows.noted(Column.FIELDS, true) : rows,
                names.stream().map(name -> NamedValues.json(ledger, name)).toList());
    }

    /** Returns the starts of the rows' messages. */
    public TextColumn messages(Rows rows) {
        return fetch(rows, List.of(Clause.of("substr(message, 1, " + MESSAGE_CHARACTERS + ")")))
                .get(0);
    }

    /** Passes the selected rows of a part, in one batch or several. */
    void read(Part part, Selection selection, Consumer<Rows> receiver) {
        Sieve sieve = sieves.computeIfAbsent(selection, key -> selection.sieve(this));
        read(part, all -> {
            Rows chosen = sieve.sift(all);
            if (!chosen.isEmpty()) {
                receiver.accept(chosen);
            }
        });
    }

    /** Returns those of the rows that meet an SQL condition. */
    Rows where(Rows rows, Clause condition) {
        if (rows.isEmpty()) {
            return rows;
        }
        LongStream.Builder ids = LongStream.builder();
        Clause.format("SELECT id FROM main.logs WHERE %s AND (%s)", Clause.among(rows.valuesOf(Column.ID)), condition)
                .forEach(ledger, row -> ids.add(row.getLong(1)));
        return rows.withIds(ids.build().sorted().toArray(), true);
    }

    BatchReader table() {
        table = table != null ? table : new BatchReader(ledger);
        return table;
    }

    private void read(Part part, Consumer<Rows> receiver) {
        Segment segment = part.segment();
        switch (part.kind()) {
            case STORED ->
                receiver.accept(
                        ledger.segments.read(segment, batch).withIds(ledger.segments.looseIds(segment, true), false));
            case LOOSE -> table().readLoose(segment.afterId(), segment.lastId(), receiver);
            case TAIL -> table().read(segment.afterId(), segment.lastId(), receiver);
        }
    }

    private List<TextColumn> fetch(Rows rows, List<Clause> values) {
        List<TextColumn> columns =
                values.stream().map(value -> rows.newColumn()).toList();
        if (rows.isEmpty()) {
            return columns;
        }
        long[] ids = rows.valuesOf(Column.ID);
        NumberCodes places = new NumberCodes();
        LongStream.of(ids).forEach(places::codeOf);
        PackedValues packed = new PackedValues();
        Clause.format(
                        "SELECT concat(id, x'ff', %s) FROM main.logs WHERE %s",
                        Clause.join(", x'ff', ", values), Clause.among(ids))
                .forEach(ledger, row -> {
                    int place = places.codeOf(packed.of(row.getBytes(1)).nextInteger());
                    for (int i = 0; place < ids.length && i < columns.size(); i++) {
                        packed.nextText(columns.get(i), rows.indexes()[place]);
                    }
                });
        return columns;
    }
}
