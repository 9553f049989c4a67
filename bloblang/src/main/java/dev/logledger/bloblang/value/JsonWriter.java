package dev.logledger.bloblang.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as Go does: keys sorted, bytes as base64, floats at their shortest. */
public final class JsonWriter {

    private final StringWriter text = new StringWriter();
    private final JsonGenerator generator;
    private final boolean canonical;

    private JsonWriter(boolean canonical) throws IOException {
        this.canonical = canonical;
        generator = JsonReader.FACTORY.createGenerator(text);
    }

    public static String compact(Object value) {
        return write(value, false, null);
    }

    public static String indented(Object value, String indent) {
        return write(value, false, indent);
    }

    /** The same text for values that are equal, and only for them. */
    public static String canonical(Object value) {
        return write(value, true, null);
    }

    private static String write(Object value, boolean canonical, @Nullable String indent) {
        try {
            JsonWriter writer = new JsonWriter(canonical);
            if (indent != null) {
                DefaultIndenter indenter = new DefaultIndenter(indent, "\n");
                Separators separators = Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator("");
                writer.generator.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter));
            }
            writer.value(value, 0);
            writer.generator.close();
            return writer.text.toString().replace("\u2028", "\\u2028").replace("\u2029", "\\u2029");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void value(Object value, int depth) throws IOException {
        Limits.checkNesting(depth);
        Limits.checkText(text.getBuffer().length());
        if (value instanceof Map) {
            Map<String, Object> object = Values.object(value);
            generator.writeStartObject();
            for (String key : Values.sortedKeys(object)) {
                generator.writeFieldName(key);
                value(requireNonNull(object.get(key)), depth + 1);
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> array) {
            generator.writeStartArray();
            for (Object element : array) {
                value(element, depth + 1);
            }
            generator.writeEndArray();
        } else if (Numbers.isNumber(value)) {
            generator.writeNumber(number(value));
        } else if (value instanceof Boolean bool) {
            generator.writeBoolean(bool);
        } else if (value instanceof Special) {
            generator.writeNull();
        } else if (value instanceof byte[] bytes && !canonical) {
            generator.writeString(Base64.getEncoder().encodeToString(bytes));
        } else {
            generator.writeString(Values.string(value));
        }
    }

    private String number(Object value) {
        if (value instanceof WrittenNumber written && !canonical) {
            return written.text();
        }
        Number number = Numbers.number(value);
        return number instanceof Double real ? Numbers.json(real) : number.toString();
    }
}
