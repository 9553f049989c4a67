package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Values;
import dev.logledger.parse.formats.envelope.Syslog;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code parse_log}: replaces a syslog line with its parts, under Bento's names. */
final class SyslogProcessor {
    private static final String PRIORITY = "<(?<priority>1[0-8]\\d|19[01]|\\d\\d?)>";
    private static final Pattern RFC_5424 = Pattern.compile(
            PRIORITY + "(?<version>[1-9]\\d{0,2}) (?<time>\\S++)" + Syslog.RFC_5424_FIELDS
                    + "(?: \\x{feff}?(?<message>.*))?",
            Pattern.DOTALL);
    private static final Pattern RFC_3164 = Pattern.compile(
            PRIORITY + "(?<time>[A-Z][a-z]{2} [ \\d]\\d \\d\\d:\\d\\d:\\d\\d|\\d{4}-\\S++) (?<hostname>\\S++) "
                    + "(?:(?<appname>[^\\s:\\[]{1,48})(?:\\[(?<procid>[^]\\s]*+)])?: )?(?<message>.*)",
            Pattern.DOTALL);
    private static final Pattern DATA_PART =
            Pattern.compile("\\[([^\\s\\]]++)| ([^\\s=]++)=\"((?:[^\"\\\\]++|\\\\.)*+)\"", Pattern.DOTALL);
    private static final Pattern ESCAPED = Pattern.compile("\\\\([\"\\\\\\]])");
    private static final DateTimeFormatter YEARLESS = DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.ENGLISH);

    private final boolean modern;
    private final boolean allowsRfc3339;
    private final String year;
    private final ZoneId zone;

    private SyslogProcessor(Yaml options) {
        options.allowing("format", "codec", "best_effort", "allow_rfc3339", "default_year", "default_timezone");
        options.get("format").text();
        modern =
                options.get("format").choice("syslog_rfc5424", "syslog_rfc3164").endsWith("5424");
        allowsRfc3339 = modern || options.get("allow_rfc3339").flag(true);
        year = options.get("default_year").text("current");
        if (!year.matches("current|\\d{4}|")) {
            throw options.get("default_year").mistake("expected default_year to be a year, or current.");
        }
        try {
            zone = ZoneId.of(options.get("default_timezone").text("UTC"));
        } catch (DateTimeException e) {
            throw options.get("default_timezone").mistake("expected a time zone such as Europe/Berlin.");
        }
    }

    static Processor of(Yaml options, Builder builder) {
        SyslogProcessor parser = new SyslogProcessor(options);
        if (!parser.modern && parser.year.equals("current")) {
            builder.noteVarying();
        }
        return Processor.each((batch, index) -> List.of(
                batch.get(index).withPayload(parser.parse(batch.get(index).text()))));
    }

    private Map<String, Object> parse(String line) {
        Matcher match = (modern ? RFC_5424 : RFC_3164).matcher(line);
        if (!match.matches()) {
            throw new MappingException("not a syslog line of RFC " + (modern ? "5424" : "3164"));
        }
        long priority = Long.parseLong(match.group("priority"));
        Map<String, Object> parts =
                new HashMap<>(Map.of("priority", priority, "facility", priority / 8, "severity", priority % 8));
        for (String name : modern
                ? List.of("hostname", "appname", "procid", "msgid", "message")
                : List.of("hostname", "appname", "procid", "message")) {
            String value = match.group(name);
            if (value != null && !value.equals(name.equals("message") ? "" : "-")) {
                parts.put(name, value);
            }
        }
        if (!match.group("time").equals("-")) {
            parts.put("timestamp", Values.string(time(match.group("time"))));
        }
        if (modern) {
            parts.put("version", Long.valueOf(match.group("version")));
            if (!match.group("data").equals("-")) {
                parts.put("structureddata", structuredData(match.group("data")));
            }
        }
        return parts;
    }

    private ZonedDateTime time(String text) {
        try {
            if (modern || (allowsRfc3339 && Character.isDigit(text.charAt(0)))) {
                return OffsetDateTime.parse(text).toZonedDateTime();
            }
            TemporalAccessor parts = YEARLESS.parse(text);
            MonthDay day = MonthDay.from(parts);
            int inYear = year.equals("current") ? Year.now(zone).getValue() : Integer.parseInt("0" + year);
            return LocalDate.of(inYear, day.getMonth(), day.getDayOfMonth())
                    .atTime(LocalTime.from(parts))
                    .atZone(zone);
        } catch (DateTimeException e) {
            throw new MappingException("the syslog line has no real date and time");
        }
    }

    private static Map<String, Object> structuredData(String text) {
        Map<String, Object> elements = new HashMap<>();
        Map<String, Object> parameters = new HashMap<>();
        for (Matcher part = DATA_PART.matcher(text); part.find(); ) {
            if (part.group(1) != null) {
                parameters = new HashMap<>();
                elements.put(part.group(1), parameters);
            } else {
                parameters.put(part.group(2), ESCAPED.matcher(part.group(3)).replaceAll("$1"));
            }
        }
        return elements;
    }
}
