package dev.logledger.bloblang.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON into values. */
public final class JsonReader {
    /** For {@link JsonWriter} too. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private static final Pattern BARE_VALUE =
            Pattern.compile("\\s*+(?:true|false|null|-?(?:0|[1-9]\\d*+)(?:\\.\\d*+)?(?:[eE][-+]?\\d*+)?)");

    private JsonReader() {}

    /** One value and nothing else, with its numbers exact. */
    public static Object document(String text) {
        return read(text, true, true);
    }

    /** The value that the text starts with. Its numbers are floats unless they are to be exact. */
    public static Object first(String text, boolean exact) {
        return read(withoutRest(text), exact, false);
    }

    /** Values that follow one another, with their numbers exact. */
    public static List<Object> documents(String text) {
        return parse(text, parser -> {
            List<Object> values = new ArrayList<>();
            while (parser.nextToken() != null) {
                values.add(value(parser, parser.currentToken(), true, 0));
            }
            return values;
        });
    }

    private interface Reading<T> {
        T from(JsonParser parser) throws IOException;
    }

    /** Jackson wants a space after a number or keyword, while Go reads a date as its year. */
    private static String withoutRest(String json) {
        Matcher bare = BARE_VALUE.matcher(json);
        return bare.lookingAt() ? bare.group() : json;
    }

    private static Object read(String text, boolean exact, boolean whole) {
        // Most text that is no JSON shows it at once, which spares the parser's costly exception.
        if (text.isEmpty() || "{[\"-0123456789tfn \t\r\n".indexOf(text.charAt(0)) < 0) {
            throw invalid(1);
        }
        return parse(text, parser -> {
            Object value = value(parser, parser.nextToken(), exact, 0);
            if (whole && parser.nextToken() != null) {
                throw invalid(parser.currentTokenLocation().getCharOffset() + 1);
            }
            return value;
        });
    }

    private static <T> T parse(String text, Reading<T> reading) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return reading.from(parser);
        } catch (JsonProcessingException e) {
            throw invalid(e.getLocation() == null ? 1 : e.getLocation().getCharOffset() + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static MappingException invalid(long position) {
        return new MappingException("not valid JSON near character " + position);
    }

    private static Object value(JsonParser parser, @Nullable JsonToken token, boolean exact, int depth)
            throws IOException {
        if (token == null) {
            throw invalid(1);
        }
        Limits.checkNesting(depth);
        return switch (token) {
            case START_OBJECT -> {
                Map<String, Object> object = new LinkedHashMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    object.put(name, value(parser, parser.nextToken(), exact, depth + 1));
                }
                yield object;
            }
            case START_ARRAY -> {
                List<Object> array = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    array.add(value(parser, next, exact, depth + 1));
                }
                yield array;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> exact ? exactNumber(parser, token) : real(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> Special.NULL;
        };
    }

    private static Object real(JsonParser parser) throws IOException {
        double real = parser.getDoubleValue();
        if (Double.isInfinite(real)) {
            throw new MappingException("a number does not fit a float");
        }
        return real;
    }

    private static Object exactNumber(JsonParser parser, JsonToken token) throws IOException {
        return token == JsonToken.VALUE_NUMBER_INT
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                        && (parser.getLongValue() != 0 || parser.getTextLength() == 1)
                ? (Object) parser.getLongValue()
                : new WrittenNumber(parser.getText());
    }
}
