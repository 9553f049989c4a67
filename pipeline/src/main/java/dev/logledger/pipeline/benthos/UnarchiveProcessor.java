package dev.logledger.pipeline.benthos;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.logledger.bloblang.Mapping;
import dev.logledger.bloblang.value.JsonReader;
import dev.logledger.bloblang.value.JsonWriter;
import dev.logledger.bloblang.value.Limits;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;
import dev.logledger.bloblang.value.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;

/** The {@code unarchive} processor: replaces a message with its parts. */
final class UnarchiveProcessor {
    private UnarchiveProcessor() {}

    static Processor of(Yaml options, Builder builder) {
        builder.noteSplitting();
        Function<Message, List<Message>> splitter =
                splitter(options.allowing("format").get("format"));
        return Processor.each((batch, index) -> splitter.apply(batch.get(index)));
    }

    private static Function<Message, List<Message>> splitter(Yaml format) {
        if (format.text().matches("(?s)csv(:.)?")) {
            String delimiter = format.text().equals("csv") ? "," : format.text().substring("csv:".length());
            Mapping rows = Mapping.compile(
                    "root = content().string().parse_csv(delimiter: " + JsonWriter.compact(delimiter) + ")");
            return message -> asJson(message, Values.array(rows.evaluate(List.of(message), 0)));
        }
        return switch (format.choice("lines", "json_array", "json_map", "json_documents", "csv", "tar", "zip")) {
            case "lines" ->
                message -> Stream.of(new String(message.bytes(), ISO_8859_1).split("\n", -1))
                        .map(line -> message.withPayload(line.getBytes(ISO_8859_1)))
                        .toList();
            case "json_array" -> message -> asJson(message, Values.array(message.value()));
            case "json_documents" -> message -> asJson(message, JsonReader.documents(message.text()));
            case "json_map" -> UnarchiveProcessor::members;
            case "tar" -> message -> files(message, TarArchiveInputStream::new);
            default -> message -> files(message, ZipArchiveInputStream::new);
        };
    }

    private static List<Message> asJson(Message whole, List<Object> parts) {
        return parts.stream().map(part -> withJson(whole, part)).toList();
    }

    private static Message withJson(Message whole, Object part) {
        return whole.withPayload(Values.isText(part) ? JsonWriter.compact(part) : part);
    }

    private static List<Message> members(Message whole) {
        Map<String, Object> object = Values.object(whole.value());
        return Values.sortedKeys(object).stream()
                .map(key -> withJson(whole, requireNonNull(object.get(key))).withMetadata("archive_key", key))
                .toList();
    }

    private static List<Message> files(Message whole, Function<InputStream, ArchiveInputStream<?>> opener) {
        List<Message> parts = new ArrayList<>();
        try (ArchiveInputStream<?> archive = opener.apply(new ByteArrayInputStream(whole.bytes()))) {
            long total = 0;
            for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                byte[] content = archive.readNBytes(Limits.TEXT + 1);
                total += content.length;
                Limits.checkText(total);
                parts.add(whole.withPayload(content).withMetadata("archive_filename", entry.getName()));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new MappingException("the archive is damaged");
        }
        // Short text reads as an empty archive, and the message would silently vanish.
        if (parts.isEmpty()) {
            throw new MappingException("the message is no archive with files in it");
        }
        return parts;
    }
}
