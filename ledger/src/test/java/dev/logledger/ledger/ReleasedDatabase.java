package dev.logledger.ledger;

import dev.logledger.parse.files.InputFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** A database that logledger 0.1.0 wrote, and the logs that it was made of. {@code make.sh} beside it says how. */
public final class ReleasedDatabase {
    /** Where its logs were. */
    private static final String FOLDER = "/srv/site";

    public static final String SECRET_LINE = "{\"key1\":\"hunter2\",\"key2\":\"kept\"}";

    private ReleasedDatabase() {}

    /** Puts it into a site, as if it had been written there. */
    public static void install(Site site) throws IOException {
        try (ZipInputStream zip =
                new ZipInputStream(ReleasedDatabase.class.getResourceAsStream("/format-1/site.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = site.write(entry.getName(), zip.readAllBytes());
                Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2024-05-13T00:00:00Z")));
                String key = InputFinder.keyOf(file, Files.readAttributes(file, BasicFileAttributes.class));
                site.sql("UPDATE files SET file_key = '" + key + "' WHERE path = '" + FOLDER + "/" + entry.getName()
                        + "'");
            }
        }
        for (String table : List.of("sources", "files")) {
            site.sql("UPDATE " + table + " SET path = replace(path, '" + FOLDER + "', '" + site.folder + "')");
        }
    }
}
