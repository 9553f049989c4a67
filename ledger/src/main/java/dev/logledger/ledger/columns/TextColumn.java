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

    public void set(int row, byte[] bytes, int from, int to) {
        codes[row] = dictionary.codeOf(bytes, from, to);
    }

    /** Returns a column of this many rows without a text. */
    public static TextColumn ofSize(int rows) {
        TextColumn column = new TextColumn();
        column.reserve(rows);
        return column;
    }

    /** Copies some rows of another column to the rows from {@code first} on. */
    void copy(TextColumn other, Rows rows, int first) {
        if (other.texts().size() == 1) {
            Arrays.fill(codes, first, first + rows.size(), Texts.ABSENT);
            return;
        }
        int[] own = rows.countByCode(other);
        for (int code = 0; code < own.length; code++) {
            own[code] = own[code] == 0 ? 0 : dictionary.codeOf(other.dictionary, code);
        }
        int[] indexes = rows.indexes();
        for (int i = 0; i < rows.size(); i++) {
            codes[first + i] = own[other.codes[indexes[i]]];
        }
    }

    void reserve(int rows) {
        if (codes.length < rows) {
            codes = Arrays.copyOf(codes, rows);
        }
    }
}
