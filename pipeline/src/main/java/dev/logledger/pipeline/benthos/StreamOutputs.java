package dev.logledger.pipeline.benthos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.bloblang.Mapping;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Message;
import dev.logledger.bloblang.value.Values;
import java.nio.ByteBuffer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code stdout} and {@code file} outputs. */
final class StreamOutputs {
    /** Matches a path template that may be absolute, because its start does not come from the payload. */
    private static final Pattern MAY_BE_ABSOLUTE = Pattern.compile("/|\\$\\{!\\s*(meta|env|@)");

    private static final int LONGEST_NAME = 255;

    private StreamOutputs() {}

    static Output stdout(Yaml options) {
        Function<Message, byte[]> codec = codec(options.allowing("codec").get("codec"));
        return (message, sinks) -> sinks.stdout.write(codec.apply(message));
    }

    static Output file(Yaml options, Builder builder) {
        Function<Message, byte[]> codec =
                codec(options.allowing("path", "codec").get("codec"));
        boolean replaces = options.get("codec").text("").equals("all-bytes");
        String template = options.get("path").text();
        Mapping path = builder.interpolation(options.get("path"));
        return (message, sinks) -> {
            Path file = confined(Values.string(path.evaluate(List.of(message), 0)), template);
            if (replaces) {
                sinks.replace(file, codec.apply(message));
            } else {
                sinks.append(file, codec.apply(message));
            }
        };
    }

    /** Returns the path, refusing one that a message has steered outside the template's folder. */
    private static Path confined(String path, String template) {
        if (climbs(path) > climbs(template)
                || (path.startsWith("/") && !MAY_BE_ABSOLUTE.matcher(template).lookingAt())) {
            throw new MappingException("the message would lead the path " + template + " out of its folder");
        }
        if (path.isEmpty()
                || path.endsWith("/")
                || path.contains("\0")
                || Stream.of(path.split("/")).anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME)) {
            throw new MappingException("the message makes " + template + " no possible path");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new MappingException("the message makes " + template + " a path that this locale cannot spell");
        }
    }

    private static long climbs(String path) {
        return Stream.of(path.split("/")).filter(".."::equals).count();
    }

    private static Function<Message, byte[]> codec(Yaml option) {
        String ending = option.text("").startsWith("delim:")
                ? option.text().substring("delim:".length())
                : option.choice("lines", "append", "all-bytes", "delim:TEXT").equals("lines") ? "\n" : "";
        byte[] delimiter = ending.getBytes(UTF_8);
        return message -> {
            byte[] payload = message.bytes();
            if (StreamScanner.endsWith(payload, payload.length, delimiter)) {
                return payload;
            }
            return ByteBuffer.allocate(payload.length + delimiter.length)
                    .put(payload)
                    .put(delimiter)
                    .array();
        };
    }
}
