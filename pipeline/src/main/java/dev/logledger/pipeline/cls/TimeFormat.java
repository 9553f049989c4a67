package dev.logledger.pipeline.cls;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.time.Strftime;
import dev.logledger.parse.formats.time.Times;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Remark;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sets the row's time. Where CLS would fall back to the collection time, the row gets no time, as that would be
 * invented data.
 */
record TimeFormat(String key, Strftime format, boolean keepsSource) implements Processor {
    private static final Setting<String> KEY =
            Setting.text("SourceKey", true, "The field that holds the time", key -> key);
    private static final Setting<Strftime> FORMAT =
            Setting.text("TimeFormat", true, "How it is written; text after it is ignored", TimeFormat::compile);
    private static final int NANOS_PER_MILLI = 1_000_000;

    static final ProcessorType TYPE = new ProcessorType(
            "processor_timeformat",
            List.of(KEY, FORMAT, Setting.KEEP_SOURCE),
            detail -> new TimeFormat(
                    detail.get(KEY),
                    detail.get(FORMAT),
                    detail.find(Setting.KEEP_SOURCE).orElse(true)));

    @Override
    public Map<String, String> apply(Scope scope) {
        Row row = scope.flow.row;
        Times times = scope.tools.times();
        String written = scope.find(key);
        if (written == null && row.has(Column.TIMESTAMP)) {
            return Map.of();
        }
        byte[] text = Bytes.of(Objects.requireNonNullElse(written, "").strip());
        scope.flow.settleTime();
        row.removeTime();
        if (times.scan(text, 0, text.length, format) < 0 || !times.fill(row)) {
            row.remark(Remark.TIME_UNREAD);
            return Map.of();
        }
        if (row.has(Column.NANOS)) {
            row.setInteger(Column.NANOS, row.integer(Column.NANOS) / NANOS_PER_MILLI * NANOS_PER_MILLI);
        }
        if (!keepsSource) {
            scope.remove(key);
        }
        return Map.of();
    }

    /** In CLS, {@code %F} is milliseconds since 1970. */
    private static Strftime compile(String pattern) {
        Strftime format;
        try {
            format = new Strftime(Pattern.compile("%.")
                    .matcher(pattern)
                    .replaceAll(found -> found.group().equals("%F") ? "%Q" : Matcher.quoteReplacement(found.group())));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "there is no time directive " + e.getMessage() + "; the usual ones are %Y %m %d %H %M %S %f %z", e);
        }
        if (!format.givesDay()) {
            throw new IllegalArgumentException(
                    "it names no day; write it like %Y-%m-%d %H:%M:%S, or %s for seconds since 1970");
        }
        return format;
    }
}
