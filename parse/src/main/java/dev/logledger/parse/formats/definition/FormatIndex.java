package dev.logledger.parse.formats.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.files.ConfigFiles;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.formats.pattern.LinePattern;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The built-in format files, bundled into one resource. The build writes it, since reading a hundred YAML files would
 * take longer than a small load. Each line has a format's {@link DefinedFormat.Outline} and its definition.
 */
public final class FormatIndex {
    private static final String RESOURCE = "formats.tsv";

    private FormatIndex() {}

    /** Run by the build, with the folder of the format files and that of the compiled classes. */
    public static void main(String[] folders) throws IOException {
        Path index = Path.of(folders[1], FormatIndex.class.getPackageName().replace('.', '/'), RESOURCE);
        Files.write(
                index,
                readFiles(Path.of(folders[0])).stream()
                        .map(FormatFile::definition)
                        .sorted(Comparator.comparing((Definition definition) -> -specificity(definition))
                                .thenComparing(definition -> definition.about().name()))
                        .map(FormatIndex::lineOf)
                        .toList());
    }

    /** Reads and checks every format file in a folder and its subfolders. */
    public static List<FormatFile> readFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .map(file -> ConfigFiles.compile(file, FormatFile::parse))
                    .toList();
        }
    }

    /** Returns the built-in formats, those that ask most of a line first. */
    public static List<Format> load() {
        try (InputStream in = requireNonNull(
                FormatIndex.class.getResourceAsStream(RESOURCE), "the build writes the index of formats")) {
            List<Format> formats = new ArrayList<>();
            for (String line : new String(in.readAllBytes(), UTF_8).split("\n")) {
                String[] parts = line.split("\t");
                formats.add(
                        parts.length == 1
                                ? Definition.parse(line).toFormat(true)
                                : new DefinedFormat(
                                        new DefinedFormat.Outline(
                                                parts[0],
                                                Format.Kind.valueOf(parts[1]),
                                                Integer.parseInt(parts[2]),
                                                Boolean.parseBoolean(parts[3]),
                                                Boolean.parseBoolean(parts[4]),
                                                Signature.parse(parts[5])),
                                        () -> parts[6],
                                        true));
            }
            return formats;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A layout has no outline: which layouts are the start of others is asked at once, so all are compiled. */
    private static String lineOf(Definition definition) {
        if (definition.has(Definition.LAYOUT)) {
            return definition.toString();
        }
        DefinedFormat.Outline outline = DefinedFormat.Outline.of(definition);
        return String.join(
                "\t",
                outline.name(),
                outline.kind().name(),
                Integer.toString(outline.version()),
                Boolean.toString(outline.amongEntries()),
                Boolean.toString(outline.isPattern()),
                outline.signature().toString(),
                definition.toString());
    }

    private static int specificity(Definition definition) {
        if (definition.has(Definition.LAYOUT)) {
            return 2 * DefinedLayouts.compile(definition).valueCount()
                    + (definition.map(Definition.TYPES).isEmpty() ? 0 : 1);
        }
        return definition.patterns().stream()
                .mapToInt(LinePattern::specificity)
                .min()
                .orElse(definition.list(Definition.REQUIRES).size());
    }
}
