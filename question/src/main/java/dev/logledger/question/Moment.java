package dev.logledger.question;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Parses a date option. The date must start with the year or name the month: misreading 01/02/2024 could prune an extra
 * month.
 */
public final class Moment implements ITypeConverter<Instant> {
    private static final Pattern YEAR = Pattern.compile("\\d{4}");

    @Override
    public Instant convert(String text) {
        return parse(text, ZoneOffset.UTC)
                .orElseThrow(() -> new TypeConversionException(
                        "'" + text + "' is not a date; write it like 2024-05-01 or 2024-05-01T12:00:00Z"));
    }

    /** @param zone the zone of a date or time that names none */
    static Optional<Instant> parse(String text, ZoneId zone) {
        for (String completion : List.of("", ":00", " 00:00:00")) {
            byte[] bytes = Bytes.of(text.strip() + completion);
            Times times = new Times(zone, Instant.now());
            Row row = new Row();
            if (YEAR.matcher(text).find()
                    && times.scan(bytes, 0, bytes.length) == bytes.length
                    && times.fill(row)
                    && row.has(Column.TIMESTAMP)) {
                return Optional.of(Instant.ofEpochSecond(row.epochSecond()));
            }
        }
        return Optional.empty();
    }
}
