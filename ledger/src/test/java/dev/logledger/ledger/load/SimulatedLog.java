package dev.logledger.ledger.load;

import dev.logledger.ledger.Site;
import dev.logledger.parse.bytes.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One log in a folder, with what servers, logrotate and people do to it. It keeps the text of each of its files. */
final class SimulatedLog {
    /** A file's text, under whatever name it has now. */
    static final class LogFile {
        Path path;
        String text = "";

        LogFile(Path path) {
            this.path = path;
        }

        boolean isCompressed() {
            return path.toString().endsWith(".gz");
        }

        List<String> lines() {
            return new ArrayList<>(text.lines().map(line -> line + "\n").toList());
        }
    }

    final LogFile live;

    /** The newest first. */
    final List<LogFile> rotated = new ArrayList<>();

    private final History history;
    private final Supplier<String> lines;
    private final String banner;
    private final boolean isNumbered;
    private final boolean preallocates;

    /** The rest of a line that is half written. */
    private String pending = "";

    /** The file that the server writes to. */
    private LogFile open;

    private int loadsAtFirstLine;

    SimulatedLog(History history, Path path, String banner, Supplier<String> lines) throws IOException {
        this.history = history;
        this.banner = banner;
        this.lines = lines;
        live = new LogFile(path);
        open = live;
        isNumbered = history.random.nextBoolean();
        preallocates = history.random.nextInt(5) == 0;
        if (Files.exists(path)) {
            live.text = Files.readString(path);
        } else {
            start();
        }
    }

    void append(int count) throws IOException {
        history.note("append " + count, live.path);
        write(Stream.generate(lines).limit(count).collect(Collectors.joining()), 0);
    }

    void appendHalfALine() throws IOException {
        history.note("half a line", live.path);
        String line = lines.get();
        int length = pending.length() + line.length();
        write(line, length - history.random.nextInt(length));
    }

    /** Writes all but the last {@code heldBack} characters of a text. They come first in the next write. */
    void write(String text, int heldBack) throws IOException {
        String all = pending + text;
        add(open, all.substring(0, all.length() - heldBack));
        pending = all.substring(all.length() - heldBack);
    }

    boolean isHalfWritten() {
        return !pending.isEmpty();
    }

    /** @param between runs while the rotation is half done */
    void rotate(boolean copyTruncate, Runnable between) throws IOException {
        append(1);
        setAside(copyTruncate, live.path.getParent());
        // Two equal files that are both new may as well be two runs of a job.
        if (!copyTruncate || history.loads > loadsAtFirstLine) {
            between.run();
        }
        if (!copyTruncate && history.random.nextBoolean()) {
            history.note("late line", open.path);
            add(open, lines.get());
        }
        start();
    }

    /** The first half of a rotation, which {@link #start} ends. Until then, the server writes to a renamed file. */
    void setAside(boolean copyTruncate, Path folder) throws IOException {
        Path stem = folder.resolve(live.path.getFileName());
        for (int i = rotated.size() - 1; i >= 0 && isNumbered; i--) {
            move(rotated.get(i), Path.of(stem + "." + (i + 2) + (rotated.get(i).isCompressed() ? ".gz" : "")));
        }
        LogFile old = new LogFile(Path.of(stem + (isNumbered ? ".1" : "-" + (20240101 + rotated.size()))));
        history.note(copyTruncate ? "copytruncate" : "rename", old.path);
        old.text = live.text;
        rotated.add(0, old);
        if (copyTruncate) {
            Files.copy(live.path, old.path);
            history.touch(old.path);
        } else {
            Files.move(live.path, old.path);
            open = old;
        }
    }

    /** @param between runs while both forms exist */
    void compress(LogFile file, Runnable between) throws IOException {
        if (!file.isCompressed()) {
            history.note("compress", file.path);
            Path plain = file.path;
            file.path = Files.write(Path.of(plain + ".gz"), Site.gzip(Files.readString(plain)));
            Files.setLastModifiedTime(file.path, Files.getLastModifiedTime(plain));
            between.run();
            Files.delete(plain);
        }
    }

    /** In place, or as an editor does, under a new inode. */
    void rewrite(LogFile file, List<String> newLines) throws IOException {
        file.text = String.join("", newLines);
        if (history.random.nextBoolean()) {
            Files.writeString(file.path, file.text);
        } else {
            Files.move(
                    Files.writeString(Path.of(file.path + ".tmp"), file.text),
                    file.path,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        history.touch(file.path);
    }

    void start() throws IOException {
        open = live;
        Files.write(live.path, new byte[0]);
        live.text = "";
        history.linesWritten += banner.lines().count();
        add(live, banner);
    }

    private void add(LogFile file, String text) throws IOException {
        try (FileChannel channel = FileChannel.open(file.path, StandardOpenOption.WRITE)) {
            long end = file.text.length() + text.length();
            channel.write(ByteBuffer.wrap(Bytes.of(text)), file.text.length());
            if (preallocates && channel.size() <= end) {
                channel.write(ByteBuffer.allocate(1 << 13), end);
            }
        }
        if (file == live && file.text.isEmpty()) {
            loadsAtFirstLine = history.loads;
        }
        file.text += text;
        history.touch(file.path);
    }

    private static void move(LogFile file, Path target) throws IOException {
        file.path = Files.move(file.path, target);
    }
}
