package dev.logledger.ledger.store.image;

import static dev.logledger.ledger.store.image.RecordEncoder.putBigEndian;
import static dev.logledger.ledger.store.image.RecordEncoder.putVarint;
import static dev.logledger.ledger.store.image.RecordEncoder.varintLength;

import dev.logledger.ledger.store.schema.LogsSchema;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Encodes rows as a small SQLite database in memory (sqlite.org/fileformat.html). SQLite copies rows from it several times
 * faster than it takes bound values, and the encoding runs on the workers instead of the one writer.
 *
 * <p>Page 1 holds the schema. Leaves and their overflow pages follow as they fill, and the root comes last.
 */
public final class RowImage {
    private static final int PAGE = 1 << 16;
    private static final int FILE_HEADER = 100;
    private static final int LEAF_HEADER = 8;
    private static final int INTERIOR_HEADER = 12;
    private static final byte LEAF = 13;
    private static final byte INTERIOR = 5;
    private static final int POINTER = 4;
    /** The format's thresholds for how much of a record stays on its leaf. */
    private static final int MOST_LOCAL = PAGE - 35;

    private static final int LEAST_LOCAL = (PAGE - 12) * 32 / 255 - 23;
    private static final int GROWTH = 4 * PAGE;

    /** SQLite reads each page once, so a larger cache of them would only crowd the processor's. */
    private static final int CACHED_PAGES = 4;

    private record Leaf(int page, long lastId) {}

    private final RecordEncoder encoder = new RecordEncoder();
    private final List<Leaf> fullLeaves = new ArrayList<>();
    private byte[] image;
    private int pages = 1;
    private long lastId;

    /** The page being filled: its number, its header's offset, and its cells, which grow down to {@code top}. */
    private int page;

    private int header;
    private int headerSize;
    private int cells;
    private int top;

    /** @param room an array to build in, of any size; it is replaced by a larger one as needed */
    public RowImage(byte[] room) {
        image = room;
        startPage(newPage(), LEAF);
    }

    /** Ids must rise from row to row. */
    public void add(Row row) {
        long id = row.integer(Column.ID);
        int size = encoder.measure(row);
        int local = size <= MOST_LOCAL ? size : localSize(size);
        int cellSize = varintLength(size) + varintLength(id) + local + (local < size ? POINTER : 0);
        if (!fits(cellSize)) {
            nextLeaf();
        }
        int at = putVarint(image, putVarint(image, newCell(cellSize), size), id);
        if (local == size) {
            encoder.write(row, image, at, size);
        } else {
            spill(row, size, local, at);
        }
        lastId = id;
    }

    /** Returns the finished database. The array may be longer than its pages, which the file header allows for. */
    public byte[] finish() {
        endPage();
        int root = fullLeaves.isEmpty() ? page : writeRoot();
        writeSchema(root);
        writeFileHeader();
        return image;
    }

    private static int localSize(int size) {
        int local = LEAST_LOCAL + (size - LEAST_LOCAL) % (PAGE - POINTER);
        return local <= MOST_LOCAL ? local : LEAST_LOCAL;
    }

    private void spill(Row row, int size, int local, int at) {
        byte[] whole = new byte[size + Long.BYTES];
        encoder.write(row, whole, 0, size);
        System.arraycopy(whole, 0, image, at, local);
        int link = at + local;
        for (int done = local; done < size; done += PAGE - POINTER) {
            int overflow = newPage();
            putBigEndian(image, link, POINTER, overflow);
            link = start(overflow);
            System.arraycopy(whole, done, image, link + POINTER, Math.min(PAGE - POINTER, size - done));
        }
        putBigEndian(image, link, POINTER, 0);
    }

    private void nextLeaf() {
        endPage();
        fullLeaves.add(new Leaf(page, lastId));
        startPage(newPage(), LEAF);
    }

    /** Writes the root and returns its page number. One page fits over 4,000 leaves, far more than a chunk fills. */
    private int writeRoot() {
        int lastLeaf = page;
        startPage(newPage(), INTERIOR);
        putBigEndian(image, header + LEAF_HEADER, POINTER, lastLeaf);
        for (Leaf leaf : fullLeaves) {
            int at = newCell(POINTER + varintLength(leaf.lastId));
            putBigEndian(image, at, POINTER, leaf.page);
            putVarint(image, at + POINTER, leaf.lastId);
        }
        endPage();
        return page;
    }

    private void writeSchema(int root) {
        byte[] names = Bytes.of("table" + "logs" + "logs");
        byte[] definition = Bytes.of(LogsSchema.DEFINITION);
        // Serial types: three texts, a 4-byte root page, and a text whose type takes two bytes.
        byte[] types = {7, 13 + 2 * 5, 13 + 2 * 4, 13 + 2 * 4, 4, 0, 0};
        putVarint(types, 5, 13 + 2L * definition.length);
        int size = types.length + names.length + POINTER + definition.length;
        startPage(1, LEAF);
        int at = putVarint(image, putVarint(image, newCell(varintLength(size) + 1 + size), size), 1);
        ByteBuffer.wrap(image, at, size).put(types).put(names).putInt(root).put(definition);
        endPage();
    }

    private void writeFileHeader() {
        Arrays.fill(image, 0, FILE_HEADER, (byte) 0);
        ByteBuffer.wrap(image)
                .put(Bytes.of("SQLite format 3\0"))
                .putShort((short) 1) // stands for pages of 64 KiB
                .put(new byte[] {1, 1, 0, 64, 32, 32}) // no WAL, no reserved space, the fixed payload fractions
                .putInt(24, 1) // change counter
                .putInt(28, pages)
                .putInt(40, 1) // schema cookie
                .putInt(44, 4) // schema format
                .putInt(48, CACHED_PAGES)
                .putInt(56, 1) // UTF-8
                .putInt(92, 1); // equals the change counter, which makes the page count valid
    }

    private int newPage() {
        pages++;
        if (image.length < pages * PAGE + Long.BYTES) {
            image = Arrays.copyOf(image, (pages * PAGE + pages * (PAGE / 8)) / GROWTH * GROWTH + GROWTH);
        }
        return pages;
    }

    private void startPage(int number, byte type) {
        page = number;
        header = start(number) + (number == 1 ? FILE_HEADER : 0);
        headerSize = type == LEAF ? LEAF_HEADER : INTERIOR_HEADER;
        cells = 0;
        top = start(number) + PAGE;
        Arrays.fill(image, header, header + headerSize, (byte) 0);
        image[header] = type;
    }

    private boolean fits(int cellSize) {
        return top - cellSize >= header + headerSize + 2 * (cells + 1);
    }

    private int newCell(int size) {
        if (!fits(size)) {
            throw new IllegalStateException("too many rows for one image");
        }
        top -= size;
        putBigEndian(image, header + headerSize + 2 * cells++, 2, top - start(page));
        return top;
    }

    private void endPage() {
        putBigEndian(image, header + 3, 2, cells);
        putBigEndian(image, header + 5, 2, top - start(page));
    }

    private static int start(int number) {
        return (number - 1) * PAGE;
    }
}
