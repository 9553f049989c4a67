package dev.logledger.ledger.store.query;

import dev.logledger.parse.row.Column;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a question needs of each event. A source may leave the rest absent.
 *
 * @param names further columns or fields, which arrive in {@link Event#named}
 */
public record Projection(Set<Column> columns, List<String> names) {
    public static final Projection WHOLE_EVENTS = new Projection(EnumSet.allOf(Column.class), List.of());
}
