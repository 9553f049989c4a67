package dev.logledger.report;

import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.text.Printable;
import dev.logledger.report.table.HumanFormat;
import dev.logledger.report.table.Table;

/** Says in one sentence which rows a report is about. */
final class Scope {
    private long rows;
    private long timeless;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    void add(Event event) {
        rows++;
        if (event.second() == Event.NO_TIME) {
            timeless++;
        } else {
            first = Math.min(first, event.second());
            last = Math.max(last, event.second());
        }
    }

    String describe(Selection selection) {
        String host = selection.host() == null ? "" : " of " + Printable.of(selection.host());
        if (rows == 0) {
            return selection.equals(Selection.ALL)
                    ? "The database has no rows."
                    : "There are no rows" + host
                            + (selection.since() == null && selection.until() == null ? "." : " in this period.");
        }
        String period = rows == timeless
                ? ""
                : " from " + HumanFormat.of(Times.format(first), Table.Unit.TEXT) + " to "
                        + HumanFormat.of(Times.format(last), Table.Unit.TEXT) + " UTC";
        return HumanFormat.of(rows, Table.Unit.COUNT) + (rows == 1 ? " row" : " rows") + host + period + "."
                + (timeless == 0
                        ? ""
                        : " Without a time, and so in no chart: " + HumanFormat.of(timeless, Table.Unit.COUNT) + ".");
    }
}
