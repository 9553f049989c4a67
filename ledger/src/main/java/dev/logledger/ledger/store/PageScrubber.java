package dev.logledger.ledger.store;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Set;

/**
 * Zeroes the unused bytes inside the database's pages. SQLite zeroes a row that it deletes, but not the copy that an
 * earlier move between pages left behind, and {@code VACUUM} would need as long as a load and twice the disk.
 * The layout is that of https://www.sqlite.org/fileformat.html.
 */
final class PageScrubber {
    private static final int FILE_HEADER = 100;
    private static final int POINTER_MAP_ENTRY = 5;
    private static final long LOCK_BYTE = 1L << 30;
    private static final Set<Integer> LEAVES = Set.of(10, 13);
    private static final Set<Integer> INTERIORS = Set.of(2, 5);

    private final FileChannel file;
    private final int pageBytes;
    private final ByteBuffer page;
    private final byte[] zeros;

    PageScrubber(FileChannel file, int pageBytes) {
        this.file = file;
        this.pageBytes = pageBytes;
        page = ByteBuffer.allocate(pageBytes);
        zeros = new byte[pageBytes];
    }

    /** Call this only while the file has no free page, its write-ahead log is empty, and no other connection can write. */
    void scrub(long pages, boolean hasPointerMaps) throws IOException {
        for (long number = 1; number <= pages; number++) {
            if (!hasPointerMaps || !isPointerMap(number)) {
                scrubPage((number - 1) * pageBytes, number == 1 ? FILE_HEADER : 0);
            }
        }
        file.force(false);
    }

    private boolean isPointerMap(long number) {
        long span = pageBytes / POINTER_MAP_ENTRY + 1;
        long map = (number - 2) / span * span + 2;
        return number > 1 && number == (map == LOCK_BYTE / pageBytes + 1 ? map + 1 : map);
    }

    /** An overflow page starts with a page number, whose first byte is zero below 16 million pages and so is no page type. */
    private void scrubPage(long offset, int header) throws IOException {
        read(offset, header, header + 12);
        int type = page.get(header);
        if (!LEAVES.contains(type) && !INTERIORS.contains(type)) {
            return;
        }
        int freeBlock = page.getChar(header + 1);
        int pointersEnd = header + (LEAVES.contains(type) ? 8 : 12) + 2 * page.getChar(header + 3);
        zero(offset, pointersEnd, page.getChar(header + 5));
        for (int before = pointersEnd - 1;
                freeBlock > before && freeBlock + 4 <= pageBytes;
                freeBlock = page.getChar(freeBlock)) {
            read(offset, freeBlock, freeBlock + 4);
            zero(offset, freeBlock + 4, freeBlock + page.getChar(freeBlock + 2));
            before = freeBlock;
        }
    }

    private void zero(long offset, int from, int to) throws IOException {
        if (from < to && to <= pageBytes) {
            read(offset, from, to);
            boolean isClean = Arrays.equals(page.array(), from, to, zeros, from, to);
            for (ByteBuffer clean = ByteBuffer.wrap(zeros, from, to - from); !isClean && clean.hasRemaining(); ) {
                file.write(clean, offset + clean.position());
            }
        }
    }

    private void read(long offset, int from, int to) throws IOException {
        for (ByteBuffer part = ByteBuffer.wrap(page.array(), from, to - from); part.hasRemaining(); ) {
            if (file.read(part, offset + part.position()) < 0) {
                throw new EOFException("it is shorter than its header says");
            }
        }
    }
}
