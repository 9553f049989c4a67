package dev.logledger.parse.formats.request;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Splits the lines under a header into values. Immutable. */
final class CsvDialect {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]++|\"\")*+\"");

    /** In tab-separated values a quote is text unless it encloses a value, or the header has quotes too. */
    private final boolean quotesAreText;

    private final CSVFormat format;

    CsvDialect(String header) {
        char delimiter = Csv.delimiterOf(header);
        quotesAreText = delimiter == '\t' && !header.contains("\"");
        CSVFormat.Builder builder =
                CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true);
        format = (quotesAreText ? builder.setQuote(null) : builder).get();
    }

    /** Returns no values if the line is the start or the end of a quoted value that spans lines. */
    List<String> split(String line) {
        List<String> values = parse(line);
        if (values.isEmpty() || line.indexOf('"') < 0) {
            return values;
        }
        if (quotesAreText) {
            String last = values.get(values.size() - 1);
            return last.startsWith("\"") && hasUnpairedQuote(last)
                    ? List.of()
                    : values.stream().map(CsvDialect::unquote).toList();
        }
        boolean closesEarlierValue = hasUnpairedQuote(line) && values.stream().anyMatch(value -> value.endsWith("\""));
        return closesEarlierValue ? List.of() : values;
    }

    private List<String> parse(String line) {
        try (CSVParser parser = CSVParser.parse(line, format)) {
            List<CSVRecord> records = parser.getRecords();
            return records.size() == 1 ? records.get(0).toList() : List.of();
        } catch (IOException | UncheckedIOException notCsv) {
            return List.of();
        }
    }

    private static boolean hasUnpairedQuote(String text) {
        return text.chars().filter(each -> each == '"').count() % 2 == 1;
    }

    private static String unquote(String value) {
        return QUOTED.matcher(value).matches()
                ? value.substring(1, value.length() - 1).replace("\"\"", "\"")
                : value;
    }
}
