package dev.logledger.ledger.store.query;

import dev.logledger.ledger.columns.Batch;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** The longest piece of a sought text that must lie within one value. It rules out most rows from their batch alone. */
final class Clue implements Sieve {
    /** A shorter piece is in too many rows to be worth a look. */
    private static final int SHORTEST = 3;

    private static final byte[] KELVIN_SIGN = Bytes.of("\u212a");
    private static final byte[] LONG_S = Bytes.of("\u017f");

    private final String piece;
    private final byte[] bytes;

    /** Values are joined by spaces, question marks and line feeds. Beyond ASCII, a dotted capital I also folds to i. */
    Clue(String text) {
        boolean isAscii = text.chars().allMatch(character -> character < 0x80);
        piece = Stream.of(text.split(isAscii ? "[ ?\\n]" : "[ ?\\niI\\P{ASCII}]"))
                .max(Comparator.comparingInt(String::length))
                .orElse("")
                .toLowerCase(Locale.ROOT);
        bytes = Bytes.of(piece);
    }

    /** Returns the rows that may hold the text. */
    @Override
    public Rows sift(Rows rows) {
        if (piece.length() < SHORTEST || "0000-00-00t00:00:00z".contains(piece.replaceAll("\\d", "0"))) {
            return rows;
        }
        Rows possible = rows.between(Batch.NOTES, 1, Long.MAX_VALUE);
        if (possible.size() == rows.size()) {
            return rows;
        }
        for (Column column : Batch.TEXTS) {
            possible = possible.or(rows.where(column, this::isIn));
        }
        if (piece.matches("-?\\d*\\.?\\d*(e[-+]?\\d*)?|[-+]\\d+")) {
            long[] sent = rows.numbers(Column.BYTES);
            possible = possible.or(rows.having(Column.DURATION_MS))
                    .or(withStatus(rows))
                    .or(rows.having(Column.BYTES)
                            .where(row -> Long.toString(sent[row]).contains(piece)));
        }
        return possible;
    }

    private boolean isIn(byte[] value, int from, int to) {
        for (int at = from; at <= to - bytes.length; at++) {
            if ((value[at] | 0x20) == (bytes[0] | 0x20) && Bytes.startsWithInAnyCase(value, at, to, bytes)) {
                return true;
            }
        }
        // These two match k and s in any letter case, so a value that has either is not ruled out.
        return !Bytes.isAscii(value, from, to)
                && (Bytes.indexOf(value, from, to, KELVIN_SIGN) < to || Bytes.indexOf(value, from, to, LONG_S) < to);
    }

    private Rows withStatus(Rows rows) {
        return piece.matches("\\d{3}")
                ? rows.between(Column.STATUS, Long.parseLong(piece), Long.parseLong(piece))
                : rows.none();
    }
}
