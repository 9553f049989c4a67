package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Tokens;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Failure.Cause;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A format of space-separated values in a fixed order, to which its vendor appends fields over time. Its times are UTC.
 *
 * @param start matches the start of this format's lines, and of no others
 * @param fields each value's name, and whether a line may end with it
 * @param finish fills the columns that depend on several values
 */
record SpacedFormat(
        About about, Pattern start, List<Field> fields, Vocabulary vocabulary, BiConsumer<Pairs, Row> finish)
        implements Format {
    private static final int SIGNATURE_BYTES = 400;
    private static final int LONGEST_ID = 100;
    private static final int LONGEST_BEFORE_ISO_CLOCK = "tls 2.0 2024-05-12".length();

    /**
     * @param asLast matches the complete value when it ends a line; null if no line may end with it. A capturing group
     *     marks an id whose length is constant within a source
     */
    record Field(String name, @Nullable Pattern asLast) {}

    /**
     * Parses space-separated field names. {@code name=REGEX} lets a line end with a value that matches, and
     * {@code name="} with any quoted value.
     */
    static List<Field> fields(String table) {
        return Stream.of(table.strip().split("\\s+"))
                .map(field -> field.split("=", 2))
                .map(parts -> new Field(
                        parts[0],
                        parts.length == 1 ? null : Pattern.compile(parts[1].equals("\"") ? "(?s)\".*" : parts[1])))
                .toList();
    }

    /** Each of these formats has a request in quotes, or else starts with "tls". */
    @Override
    public Signature signature() {
        return about.sample().startsWith("tls")
                ? Signature.startingWith("t").holding(":")
                : Signature.ANY.holding(":\"");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        Tokens tokens = new Tokens();
        Pairs pairs = new Pairs();
        PairMapper mapper = new PairMapper(vocabulary, true, context.times);
        return (line, row) -> {
            if (!hasStart(line)) {
                return Failure.NOT_MINE;
            }
            Failure failure = checkShape(line, tokens);
            failure = failure != null ? failure : context.checkWidth(this, width(line, tokens), line, row);
            if (failure != null) {
                return failure;
            }
            pairs.clear();
            for (int i = 0; i < Math.min(tokens.size(), fields.size()); i++) {
                pairs.add(fields.get(i).name, line, tokens.start(i), tokens.end(i), Escaping.BACKSLASH);
            }
            ZoneId before = context.times.defineZone(ZoneOffset.UTC);
            failure = mapper.fill(pairs, line, row);
            context.times.defineZone(before);
            finish.accept(pairs, row);
            tokens.putExtra(line, fields.size(), row);
            return failure == null && !row.has(Column.TIMESTAMP)
                    ? Failure.certain(Cause.INVALID, line, line.start(), Variables.TIME.description())
                    : failure;
        };
    }

    /** Returns a width for detecting truncation. It grows with the number of values and the length of a final id. */
    private int width(Line line, Tokens tokens) {
        int last = tokens.size() - 1;
        Pattern asLast = last < fields.size() ? fields.get(last).asLast : null;
        Matcher value = asLast == null ? null : asLast.matcher(tokens.text(line, last));
        boolean isId = value != null && value.groupCount() > 0 && value.matches() && value.group(1) != null;
        return isId
                ? tokens.size() * LONGEST_ID + Math.min(tokens.end(last) - tokens.start(last), LONGEST_ID - 1)
                : (tokens.size() + 1) * LONGEST_ID - 1;
    }

    private boolean hasStart(Line line) {
        byte first = line.bytes()[line.start()];
        return (Bytes.isLetter(first) || Bytes.isDigit(first))
                && start.matcher(line.asBytesOfText(SIGNATURE_BYTES)).lookingAt();
    }

    private @Nullable Failure checkShape(Line line, Tokens tokens) {
        boolean closed = tokens.split(line, Escaping.BACKSLASH, true);
        if (tokens.size() > Pairs.MOST) {
            return Pairs.tooMany(line, line.start());
        }
        int second = secondStart(line.asBytesOfText(Integer.MAX_VALUE));
        if (second >= 0) {
            return Failure.certain(Cause.GLUED, line, line.start() + second, "one record");
        }
        int last = tokens.size() - 1;
        if (closed && last >= fields.size()) {
            return null;
        }
        Field field = fields.get(Math.min(last, fields.size() - 1));
        String written = line.text(tokens.start(last) - (tokens.isEnclosed(last) ? 1 : 0), line.end());
        return closed && field.asLast != null && field.asLast.matcher(written).matches()
                ? null
                : Failure.cut(line, "a whole " + field.name + ", or more values after it");
    }

    /** Returns where a second record starts, or -1. The pattern is slow, so it is tried only just before each date. */
    private int secondStart(String text) {
        Matcher record = start.matcher(text);
        int tried = record.lookingAt() ? record.end() : text.length();
        boolean isIso = text.lastIndexOf('[', tried) < 0 || text.lastIndexOf('[', tried) > text.indexOf(':');
        for (int mark = text.indexOf(isIso ? 'T' : '[', tried);
                mark >= 0;
                mark = text.indexOf(isIso ? 'T' : '[', mark + 1)) {
            boolean isDate = isIso
                    ? text.startsWith("-", mark - 3) && text.startsWith("-", mark - 6)
                    : text.startsWith("/", mark + 3);
            for (tried = Math.max(tried, mark - (isIso ? LONGEST_BEFORE_ISO_CLOCK : SIGNATURE_BYTES));
                    isDate && tried < mark;
                    tried++) {
                if (record.region(tried, text.length()).lookingAt()) {
                    return tried;
                }
            }
        }
        return -1;
    }
}
