package dev.logledger.report.dimension;

import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.query.PartReader;
import dev.logledger.parse.row.Column;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Something that rows can be grouped by.
 *
 * @param meaning turns one of its texts, which is not empty, into the value that is shown
 */
public record Dimension(BiFunction<Rows, PartReader, TextColumn> texts, Function<String, Object> meaning) {
    static Dimension ofText(Function<Rows, TextColumn> texts) {
        return new Dimension((rows, reader) -> texts.apply(rows), text -> text);
    }

    static Dimension mapping(Column column, Texts.Mapping function) {
        return ofText(rows -> rows.map(column, function));
    }
}
