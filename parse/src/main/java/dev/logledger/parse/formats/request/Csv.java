package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.RequestNames;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Comma-, semicolon- or tab-separated values, under a header that names them. A row is a request if its names say so. */
public final class Csv implements Format {
    private static final About ABOUT = new About(
            "csv",
            1,
            Kind.REQUESTS,
            "CSV or TSV with a header, of requests or entries",
            "time,client_ip,method,url,status,bytes,duration_ms\n2024-05-12T14:22:01Z,192.0.2.1,GET,/docs?page=2,200,5123,12");
    private static final Pattern NAME = Pattern.compile("|[\\p{L}_@#][\\p{L}\\w .()@/:\\[\\]-]{0,80}");
    private static final int LONGEST_HEADER = 16 << 10;

    @Override
    public About about() {
        return ABOUT;
    }

    /** Whether a line names columns, among them enough that are known to make requests or entries of the rows. */
    public static boolean isHeader(String line) {
        List<String> names = line.length() > LONGEST_HEADER ? List.of() : namesIn(line);
        Set<Column> known = EnumSet.noneOf(Column.class);
        for (String name : names) {
            Stream.of(RequestNames.VOCABULARY.term(name), Vocabulary.APPLICATION.term(name))
                    .filter(Objects::nonNull)
                    .forEach(term -> known.addAll(term.variable().columns()));
        }
        boolean ofRequests =
                known.contains(Column.STATUS) && (known.contains(Column.PATH) || known.contains(Column.METHOD));
        boolean ofEntries =
                known.contains(Column.TIMESTAMP) && (known.contains(Column.MESSAGE) || known.contains(Column.LEVEL));
        return (ofRequests || ofEntries)
                && names.stream().allMatch(name -> NAME.matcher(name).matches());
    }

    @Override
    public LineParser newParser(FormatContext context) {
        String header = context.detected.traits().header();
        if (header.isEmpty()) {
            return (line, row) -> Failure.NOT_MINE;
        }
        CSVFormat dialect = dialectOf(header);
        List<String> names = namesIn(header);
        RecordMapper mapper = new RecordMapper(RequestNames.VOCABULARY, context.times);
        Pairs pairs = Pairs.namedByRecord();
        return (line, row) -> {
            // An empty value at either end is a tab that trimming took away.
            line.keepFinalBlanks(true);
            List<String> values = split(line.text(line.origin(), line.end()), dialect);
            line.keepFinalBlanks(false);
            if (values.size() != names.size()) {
                return values.size() < names.size()
                        ? Failure.cut(line, "a value for each column of the header, on one line")
                        : Failure.certain(
                                Failure.Cause.DRIFT, line, line.start(), "no more values than the header has");
            }
            pairs.clear();
            IntStream.range(0, names.size())
                    .forEach(i -> pairs.add(names.get(i), Bytes.of(values.get(i)), line.start()));
            return mapper.isRequest(pairs) ? mapper.fillRequest(pairs, line, row) : mapper.fillEntry(pairs, line, row);
        };
    }

    public static char delimiterOf(String header) {
        return header.contains("\t") ? '\t' : header.contains(";") ? ';' : ',';
    }

    private static List<String> namesIn(String header) {
        return split(header, dialectOf(header));
    }

    /** In tab-separated values a quote is text, unless the header has quotes too. */
    private static CSVFormat dialectOf(String header) {
        char delimiter = delimiterOf(header);
        CSVFormat.Builder dialect =
                CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true);
        return (delimiter == '\t' && !header.contains("\"") ? dialect.setQuote(null) : dialect).get();
    }

    /** Returns no values if a quote is not closed. */
    private static List<String> split(String line, CSVFormat dialect) {
        try (CSVParser parser = CSVParser.parse(line, dialect)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? records.get(0).toList() : List.of();
        } catch (IOException | UncheckedIOException notCsv) {
            return List.of();
        }
    }
}
