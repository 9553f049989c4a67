package dev.logledger.ledger.columns;

import dev.logledger.parse.bytes.TextBuffer;
import dev.logledger.parse.row.Fields;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Adds rows to a {@link FieldsColumn}: from their JSON, or from another batch. */
final class FieldsAppender {

    private static final int MOST_VALUES_OF_A_ROW = 512;

    private final FieldsColumn fields;
    /** Where the values are in the JSON of the row that was added last. */
    final JsonValueSpans spans = new JsonValueSpans();

    private final TextBuffer buffer = new TextBuffer();
    private long wholeBytes;
    /** That of the last row that was added, which the next mostly shares. */
    private int lastOutline;

    /** A row with the same {@link Fields#flatNamesKey} as the last has the same outline. */
    private @Nullable Object lastNamesKey;

    FieldsAppender(FieldsColumn fields) {
        this.fields = fields;
    }

    /** At least the length of all fields that were added, written out. */
    long wholeBytes() {
        return wholeBytes;
    }

    /** Empties the column. */
    void clear() {
        fields.clear();
        wholeBytes = 0;
        lastOutline = Texts.ABSENT;
        lastNamesKey = null;
    }

    /** Sets the fields of the next row. */
    void add(int row, Fields built, byte[] json, int from, int to) {
        wholeBytes += to - from;
        Object namesKey = built.flatNamesKey(json);
        if (namesKey != null) {
            spans.takeFrom(built);
            lastOutline = namesKey == lastNamesKey ? lastOutline : outlineOf(json, from, to);
        } else if (lastOutline == Texts.ABSENT
                || !spans.findAsIn(
                        fields.outlines.texts(),
                        lastOutline,
                        fields.slots(lastOutline).gaps(),
                        json,
                        from,
                        to)) {
            spans.find(json, from, to);
            lastOutline = outlineOf(json, from, to);
        }
        lastNamesKey = namesKey;
        if (lastOutline == Texts.ABSENT) {
            addWhole(row, json, from, to);
            spans.find(json, from, to);
        } else {
            addSpans(row, lastOutline, json);
        }
    }

    void addAll(FieldsColumn other, Rows rows, int first) {
        if (other.keyCount() == 0 && other.outlines.texts().size() == 1) {
            return;
        }
        Texts theirOutlines = other.outlines.texts();
        int[] own = rows.countByCode(other.outlines);
        boolean isEveryOutlineKept = true;
        for (int outline = 0; outline < own.length; outline++) {
            wholeBytes += (long) own[outline] * (theirOutlines.end(outline) - theirOutlines.start(outline));
            own[outline] = own[outline] == 0
                    ? Texts.ABSENT
                    : fields.codeOf(theirOutlines.bytes(), theirOutlines.start(outline), theirOutlines.end(outline));
            isEveryOutlineKept &= outline == Texts.ABSENT || own[outline] != Texts.ABSENT;
        }
        if (rows.isWholeBatch() && isEveryOutlineKept && !other.isDecoded()) {
            addAllByKey(other, own, first, rows.size());
            return;
        }
        int[][] ownValues = new int[other.keyCount()][];
        Arrays.setAll(ownValues, key -> new int[other.key(key).values.texts().size()]);
        FieldsCursor cursor = other.cursor();
        int[] theirs = other.outlines.codes();
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.indexes()[i];
            fields.outlines.setCode(first + i, own[theirs[row]]);
            if (own[theirs[row]] != Texts.ABSENT) {
                copyValues(other, cursor, row, fields.slots(own[theirs[row]]).keys(), ownValues);
            } else if (theirs[row] != Texts.ABSENT) {
                cursor.write(row, buffer.clear());
                wholeBytes += buffer.length();
                addWhole(first + i, buffer.bytes(), 0, buffer.length());
            }
        }
    }

    /** Returns the code of the outline around {@link #spans}; or {@link Texts#ABSENT} if the text must be kept whole. */
    private int outlineOf(byte[] json, int from, int to) {
        buffer.clear();
        int done = from;
        for (int value = 0; value < spans.count(); value++) {
            buffer.append(json, done, spans.start(value)).append(Outline.GAP);
            done = spans.end(value);
        }
        buffer.append(json, done, to);
        int outline =
                spans.count() > MOST_VALUES_OF_A_ROW ? Texts.ABSENT : fields.codeOf(buffer.bytes(), 0, buffer.length());
        return fields.slots(outline).keys().length == spans.count() ? outline : Texts.ABSENT;
    }

    private void addWhole(int row, byte[] json, int from, int to) {
        spans.takeWhole(from, to);
        addSpans(row, fields.codeOf(Outline.OF_WHOLE_TEXT, 0, 1), json);
    }

    private void addSpans(int row, int outline, byte[] json) {
        fields.outlines.setCode(row, outline);
        int[] numbers = fields.slots(outline).keys();
        for (int value = 0; value < numbers.length; value++) {
            KeyValues key = fields.key(numbers[value]);
            key.add(key.values.dictionary().codeOf(json, spans.start(value), spans.end(value)));
        }
    }

    /** Appends all values of each of the other's keys at once, which is quicker than row by row. */
    private void addAllByKey(FieldsColumn other, int[] ownOutlines, int first, int rows) {
        int[] theirOutlines = other.outlines.codes();
        for (int row = 0; row < rows; row++) {
            fields.outlines.setCode(first + row, ownOutlines[theirOutlines[row]]);
        }
        BitSet done = new BitSet();
        for (int outline = 1; outline < ownOutlines.length; outline++) {
            int[] theirKeys = other.slots(outline).keys();
            for (int slot = 0; slot < theirKeys.length; slot++) {
                if (!done.get(theirKeys[slot])) {
                    done.set(theirKeys[slot]);
                    wholeBytes += fields.key(fields.slots(ownOutlines[outline]).keys()[slot])
                            .addAll(other.key(theirKeys[slot]));
                }
            }
        }
    }

    /** @param ownValues for each of the other's keys, the code here of each of its values that has been copied before */
    private void copyValues(FieldsColumn other, FieldsCursor cursor, int row, int[] ownKeys, int[][] ownValues) {
        int[] theirKeys = cursor.moveTo(row).keys();
        for (int slot = 0; slot < ownKeys.length; slot++) {
            int code = cursor.codeOf(theirKeys[slot]);
            int[] copied = ownValues[theirKeys[slot]];
            KeyValues key = fields.key(ownKeys[slot]);
            if (copied[code] == Texts.ABSENT) {
                copied[code] = key.values
                        .dictionary()
                        .codeOf(other.key(theirKeys[slot]).values.dictionary(), code);
            }
            key.add(copied[code]);
            Texts texts = key.values.texts();
            wholeBytes += texts.end(copied[code]) - texts.start(copied[code]);
        }
    }
}
