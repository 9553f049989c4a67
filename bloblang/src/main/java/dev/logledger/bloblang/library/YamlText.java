package dev.logledger.bloblang.library;

import dev.logledger.bloblang.run.Context;
import dev.logledger.bloblang.value.Limits;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Numbers;
import dev.logledger.bloblang.value.Special;
import dev.logledger.bloblang.value.Values;
import dev.logledger.bloblang.value.WrittenNumber;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.NonPrintableStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads and writes YAML 1.2. */
final class YamlText {
    private static final int MOST_ALIASES = 1000;
    /** Reading an integer takes time quadratic in its digits. */
    private static final Pattern HUGE_INTEGER = Pattern.compile("[-+]?(?:0[xo])?\\p{XDigit}{1000,}+");

    private final Context context;
    private long copied;

    private YamlText(Context context) {
        this.context = context;
    }

    static Object parse(String text, Context context) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(Limits.TEXT)
                .setMaxAliasesForCollections(MOST_ALIASES)
                // A small buffer is copied again and again for a long scalar.
                .setBufferSize(text.length() + 2)
                .build();
        try {
            checkSize(new Parse(settings).parseString(text));
            if (text.contains("*") && YamlCycles.existIn(new Parse(settings).parseString(text))) {
                throw Limits.tooDeep();
            }
            Iterator<Object> documents =
                    new Load(settings).loadAllFromString(text).iterator();
            return new YamlText(context).fromYaml(documents.hasNext() ? documents.next() : null, 0);
        } catch (MarkedYamlEngineException e) {
            throw new MappingException("not valid YAML"
                    + e.getProblemMark()
                            .map(mark -> " on line " + (mark.getLine() + 1))
                            .orElse(""));
        } catch (YamlEngineException | IllegalArgumentException | ClassCastException | IndexOutOfBoundsException e) {
            // The library lets the last three through for some bad escapes and tags.
            throw new MappingException("not valid YAML, or it has more than " + MOST_ALIASES + " aliases");
        } catch (StackOverflowError e) {
            // Aliases can nest deeper than the text does.
            throw Limits.tooDeep();
        }
    }

    /** The loader recurses and has no limits of its own. */
    private static void checkSize(Iterable<Event> events) {
        int depth = 0;
        long count = 0;
        long aliases = 0;
        boolean merges = false;
        for (Event event : events) {
            Limits.checkElements(++count);
            if (event instanceof CollectionStartEvent) {
                Limits.checkNesting(++depth);
            } else if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof AliasEvent) {
                aliases++;
            } else if (event instanceof ScalarEvent scalar) {
                if (isHugeInteger(scalar)) {
                    throw new MappingException("a number does not fit a float");
                }
                merges |= scalar.getValue().equals("<<")
                        || scalar.getTag().filter(tag -> tag.endsWith("merge")).isPresent();
            }
        }
        if (merges) {
            // The loader copies a merged mapping, which at worst holds every pair in the text.
            Limits.checkElements(aliases * count / 2);
        }
    }

    private static boolean isHugeInteger(ScalarEvent scalar) {
        String text = scalar.getValue();
        return (scalar.isPlain() || scalar.getTag().isPresent())
                && HUGE_INTEGER.matcher(text).matches()
                && (text.startsWith("0x") || text.chars().skip(2).allMatch(Character::isDigit));
    }

    static String format(Object value, Context context) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setNonPrintableStyle(NonPrintableStyle.ESCAPE)
                .setIndent(value instanceof List ? 2 : 4)
                .setIndicatorIndent(value instanceof List ? 0 : 2)
                .setSplitLines(false)
                .build();
        TextBuilder text = new TextBuilder();
        new Dump(settings).dump(new YamlText(context).toYaml(value, 0), new StreamDataWriter() {
            @Override
            public void write(String part) {
                text.add(part);
            }

            @Override
            public void write(String source, int start, int length) {
                text.add(source, start, start + length);
            }
        });
        return text.toString();
    }

    /** Counts each copy, since aliases and shared parts multiply. */
    private void count(int depth) {
        Limits.checkNesting(depth);
        Limits.checkElements(++copied);
        context.spend(1);
    }

    private Object fromYaml(@Nullable Object node, int depth) {
        count(depth);
        if (node instanceof Map<?, ?> map) {
            Map<String, Object> object = new LinkedHashMap<>();
            map.forEach(
                    (key, value) -> object.put(Values.display(fromYaml(key, depth + 1)), fromYaml(value, depth + 1)));
            return object;
        } else if (node instanceof Collection<?> elements) {
            List<Object> array = new ArrayList<>();
            for (Object element : elements) {
                array.add(fromYaml(element, depth + 1));
            }
            return array;
        } else if (node instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : new WrittenNumber(whole.toString());
        } else if (node instanceof Integer whole) {
            return whole.longValue();
        } else if (node == null) {
            return Special.NULL;
        } else if (node instanceof Long || node instanceof Double || node instanceof Boolean || Values.isText(node)) {
            return node;
        }
        throw new MappingException("the YAML has a tag that is not supported");
    }

    private @Nullable Object toYaml(Object value, int depth) {
        count(depth);
        if (value instanceof Map) {
            Map<String, @Nullable Object> sorted = new TreeMap<>(Values.BYTEWISE);
            Values.object(value).forEach((key, field) -> sorted.put(key, toYaml(field, depth + 1)));
            return sorted;
        } else if (value instanceof List<?> array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : array) {
                elements.add(toYaml(element, depth + 1));
            }
            return elements;
        } else if (Numbers.isNumber(value)) {
            Number number = Numbers.number(value);
            return number instanceof Double real && real == real.longValue() ? (Object) real.longValue() : number;
        } else if (value instanceof Special) {
            return null;
        }
        return value instanceof Boolean ? value : context.made(Values.string(value));
    }
}
