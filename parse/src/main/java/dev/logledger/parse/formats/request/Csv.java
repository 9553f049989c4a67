package dev.logledger.parse.formats.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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
    private static final String AROUND_VALUES = ",;\t\"";
    private static final int UNDECODABLE = 0xfffd;

    @Override
    public About about() {
        return ABOUT;
    }

    /** Whether a line names columns, among them enough that are known to make requests or entries of the rows. */
    public static boolean isHeader(String line) {
        List<String> names = line.length() > LONGEST_HEADER ? List.of() : new CsvDialect(line).split(line);
        Set<Column> known = CsvTable.columnsNamed(names);
        boolean ofRequests =
                known.contains(Column.STATUS) && (known.contains(Column.PATH) || known.contains(Column.METHOD));
        boolean ofEntries =
                known.contains(Column.TIMESTAMP) && (known.contains(Column.MESSAGE) || known.contains(Column.LEVEL));
        return (ofRequests || ofEntries)
                && names.stream().allMatch(name -> NAME.matcher(name).matches());
    }

    /** Returns the line if it is a header, or null. A line of data has a value that starts with a digit, which is quick to see. */
    public static @Nullable String headerIn(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Bytes.isDigit(bytes[at]) && (at == from || AROUND_VALUES.indexOf(bytes[at - 1]) >= 0)) {
                return null;
            }
        }
        String utf8 = new String(bytes, from, to - from, UTF_8);
        String line = (utf8.indexOf(UNDECODABLE) < 0 ? utf8 : new String(bytes, from, to - from, ISO_8859_1)).strip();
        return !line.startsWith("#") && isHeader(line) ? line : null;
    }

    /** Whether all of a line's values are empty. */
    public static boolean isBlank(Line line) {
        int at = line.start();
        while (at < line.end() && AROUND_VALUES.indexOf(line.bytes()[at]) >= 0) {
            at++;
        }
        return at == line.end();
    }

    /** Under a header, every line is a row of the table. */
    @Override
    public boolean isFinal(Failure failure) {
        return true;
    }

    @Override
    public boolean mayTakeJson(Line line, FormatContext context) {
        return !context.detected.traits().header().isEmpty();
    }

    @Override
    public LineParser newParser(FormatContext context) {
        String firstHeader = context.detected.traits().header();
        if (firstHeader.isEmpty()) {
            return (line, row) -> Failure.NOT_MINE;
        }
        boolean showedRequests = context.detected.isUsual(this);
        return new LineParser() {
            private CsvTable table = new CsvTable(firstHeader, showedRequests, context.times);

            @Override
            public @Nullable Failure parse(Line line, Row row) {
                String header = line.header().csvNames().isEmpty()
                        ? firstHeader
                        : line.header().csvNames();
                if (!header.equals(table.header)) {
                    table = new CsvTable(header, showedRequests, context.times);
                }
                return table.parse(line, row);
            }
        };
    }

    public static char delimiterOf(String header) {
        return header.contains("\t") ? '\t' : header.contains(";") ? ';' : ',';
    }
}
