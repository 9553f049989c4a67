package dev.logledger.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Run once by the launcher, to make later starts quick. It unpacks the native libraries, which would
 * otherwise go to the temporary folder at each start and stay there after a kill, and it does a small load, from which
 * Java records the classes to share.
 */
final class WarmUp {
    private static final String LINE =
            "192.0.2.1 - - [12/May/2024:14:22:01 +0000] \"GET /?a HTTP/1.1\" 200 1 \"-\" \"\\x22\" 1\n";

    private WarmUp() {}

    /** Takes the folder for the libraries. */
    static void run(Path folder) throws IOException {
        unpack(LibraryLoaderUtil.getNativeLibResourcePath(), LibraryLoaderUtil.getNativeLibName(), folder);
        String system = System.getProperty("os.name").equals("Mac OS X")
                ? "darwin"
                : System.getProperty("os.name").toLowerCase(Locale.ROOT);
        unpack(
                "/" + system + "/" + System.getProperty("os.arch"),
                System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION),
                folder);

        Path scratch = Files.createTempDirectory(folder, "warm-up");
        Terminal silent = Terminal.silent();
        String log = scratch.resolve("access.log").toString();
        for (int lines : new int[] {600, 700}) {
            Files.writeString(Path.of(log), LINE.repeat(lines) + "192.0.2.1 - -\n".repeat(lines / 700));
            Logledger.run(
                    silent,
                    new StopSignal(),
                    "load",
                    log,
                    "--db",
                    scratch.resolve("logs.db").toString());
        }
        Logledger.run(silent, new StopSignal(), "parse", log);
        PathUtils.deleteDirectory(scratch);
    }

    /** Where this finds nothing, the library unpacks itself as usual. */
    private static void unpack(String resourceFolder, String name, Path folder) throws IOException {
        try (InputStream library = WarmUp.class.getResourceAsStream(resourceFolder + "/" + name)) {
            if (library != null) {
                Path part = folder.resolve(name + "." + ProcessHandle.current().pid());
                Files.copy(library, part, StandardCopyOption.REPLACE_EXISTING);
                // A disk that is mounted noexec would not let it load.
                if (part.toFile().setExecutable(true) && Files.isExecutable(part)) {
                    Files.move(part, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
                }
                Files.deleteIfExists(part);
            }
        }
    }
}
