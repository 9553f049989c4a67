package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.RequestNames;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the lines under one header of a CSV or TSV file. Not thread-safe. */
final class CsvTable implements LineParser {
    /** What a time has even in a spelling that is not understood: a digit first, or a clock. */
    private static final Pattern LIKE_A_TIME = Pattern.compile("^\\W?(?:\\d|$)|\\d:\\d\\d");

    final String header;
    private final CsvDialect dialect;
    private final List<String> names;
    private final boolean holdsOnlyRequests;
    private final int[] timeIndexes;
    private final RecordMapper mapper;
    private final Pairs pairs = Pairs.namedByRecord();

    /** @param showedRequests whether the source's first lines have requests in CSV */
    CsvTable(String header, boolean showedRequests, Times times) {
        this.header = header;
        dialect = new CsvDialect(header);
        names = dialect.split(header);
        mapper = new RecordMapper(RequestNames.VOCABULARY, times);
        Set<Column> columns = columnsNamed(names);
        holdsOnlyRequests = !columns.contains(Column.LEVEL)
                && !columns.contains(Column.MESSAGE)
                && (showedRequests || columns.containsAll(List.of(Column.METHOD, Column.PATH)));
        timeIndexes = IntStream.range(0, names.size())
                .filter(i -> columnsNamed(List.of(names.get(i))).contains(Column.TIMESTAMP))
                .toArray();
    }

    /** Returns the columns that these names fill, in a request or in an entry. */
    static Set<Column> columnsNamed(List<String> names) {
        Set<Column> columns = EnumSet.noneOf(Column.class);
        for (String name : names) {
            Stream.of(RequestNames.VOCABULARY.term(name), Vocabulary.APPLICATION.term(name))
                    .filter(Objects::nonNull)
                    .forEach(term -> columns.addAll(term.variable().columns()));
        }
        return columns;
    }

    @Override
    public @Nullable Failure parse(Line line, Row row) {
        // An empty value at either end is a tab that trimming took away.
        line.keepFinalBlanks(true);
        List<String> values = dialect.split(line.text(line.origin(), line.end()));
        line.keepFinalBlanks(false);
        if (values.size() != names.size()) {
            return values.size() < names.size()
                    ? Failure.cut(line, "a value for each column of the header, on one line")
                    : Failure.certain(Failure.Cause.DRIFT, line, line.start(), "no more values than the header has");
        }
        pairs.clear();
        for (int i = 0; i < names.size(); i++) {
            pairs.add(names.get(i), Bytes.of(values.get(i)), line.start());
        }
        if (mapper.isRequest(pairs)) {
            return mapper.fillRequest(pairs, line, row);
        }
        if (holdsOnlyRequests) {
            return invalid(line, "a request, with a number for its status");
        }
        Failure failure = mapper.fillEntry(pairs, line, row);
        return failure == null && !row.has(Column.TIMESTAMP) && hasWordsForItsTime(values)
                ? invalid(line, "a time in the header's column for it")
                : failure;
    }

    /** A line from inside a value that spans lines may have the right number of delimiters by chance. */
    private boolean hasWordsForItsTime(List<String> values) {
        return timeIndexes.length > 0
                && IntStream.of(timeIndexes)
                        .noneMatch(i -> LIKE_A_TIME.matcher(values.get(i)).find());
    }

    private static Failure invalid(Line line, String expected) {
        return Failure.certain(Failure.Cause.INVALID, line, line.start(), expected);
    }
}
