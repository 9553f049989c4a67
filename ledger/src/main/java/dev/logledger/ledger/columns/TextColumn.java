package dev.logledger.ledger.columns;

import java.util.Arrays;

/** A text for each row of a batch, as its code in a list of the distinct ones. */
public final class TextColumn {
    /** A decoded column fills only its texts, since nothing is looked up in it. */
    final Dictionary dictionary = new Dictionary();

    int[] codes = {};

    public Texts texts() {
        return dictionary.texts;
    }

    /** The array may be longer than the batch. */
    public int[] codes() {
        return codes;
    }

    public String text(int row) {
        return dictionary.texts.text(codes[row]);
    }

    /** Sets a row's text. Many columns have the same text in row after row, which is quicker to compare than to look up. */
    public void set(int row, byte[] bytes, int from, int to) {
        Texts texts = dictionary.texts;
        int before = row == 0 ? Texts.ABSENT : codes[row - 1];
        boolean repeats = texts.end(before) - texts.start(before) == to - from
                && Arrays.equals(texts.bytes(), texts.start(before), texts.end(before), bytes, from, to);
        codes[row] = repeats ? before : dictionary.codeOf(bytes, from, to);
    }

    /** Returns a column of this many rows without a text. */
    public static TextColumn ofSize(int rows) {
        TextColumn column = new TextColumn();
        column.reserve(rows);
        return column;
    }

    /** Copies some rows of another column to the rows from {@code first} on. */
    void copy(TextColumn other, int[] rows, int count, int first) {
        int[] own = new int[other.texts().size()];
        for (int i = 0; i < count; i++) {
            int code = other.codes[rows[i]];
            if (own[code] == Texts.ABSENT && code != Texts.ABSENT) {
                own[code] = dictionary.codeOf(other.texts(), code);
            }
            codes[first + i] = own[code];
        }
    }

    void reserve(int rows) {
        if (codes.length < rows) {
            codes = Arrays.copyOf(codes, rows);
        }
    }
}
