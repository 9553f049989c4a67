package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.FormatId;
import dev.logledger.parse.row.Row;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What tools put around a line that they pass on: a time, a tag, a length, a priority or quotes. Some are unmistakable.
 * The others could be the line's own start, and count only around a request, JSON or logfmt.
 */
public final class Prefix implements Format {
    private static final About ABOUT = new About(
            "prefix",
            1,
            Kind.ENVELOPE,
            "A time, tag, length or quotes around a line, as from kubectl or heroku logs",
            "[pod/shop-5d9c7b/web] 2024-05-12T14:22:01.500000000Z Payment retried");
    private static final int LONGEST = 400;
    private static final int MOST_WRAPPERS = 4;

    /** kubectl's, Heroku's and Cloud Foundry's tags; a syslog frame's length; a priority alone. */
    private static final Pattern CERTAIN = Pattern.compile(
            "(?:\\[(?<pod>pod/[\\w./-]++)]|(?<dyno>(?:app|heroku)\\[[a-z][\\w.-]*+]):"
                    + "|\\[(?<instance>[A-Z]{3,5}(?:/[\\w-]++){1,3})] (?:OUT|ERR))(?: |$)|\\d{1,6} (?=<\\d{1,3}>)|<(?<priority>\\d{1,2}|1[0-8]\\d|19[01])>");

    /** A tag in brackets, a file's name before a colon, or a name such as a pod's, with perhaps its container's. */
    private static final Pattern LIKELY = Pattern.compile(
            "\\[([A-Za-z][\\w./:@-]*+)]:? ++|([A-Za-z/.][\\w./@\\[\\]-]*+): *+|([a-z][a-z0-9]*+(?:-[a-z0-9]++){2,}+ [a-z][a-z0-9-]*+) ");

    private static final Pattern STRUCTURED = Pattern.compile("\\{ ?\"|(?:time|ts|t|level|lvl|at)=");
    private static final byte[] HTTP = Bytes.of(" HTTP/");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        return new Parser(context);
    }

    private final class Parser implements LineParser {
        private final FormatContext context;
        private final Line content = new Line(UTF_8);
        private final List<String> tags = new ArrayList<>();
        private Line line = content;
        private int at;
        private int timeStart;
        private int timeEnd;
        private int priority;
        private boolean isCertain;

        Parser(FormatContext context) {
            this.context = context;
        }

        @Override
        public @Nullable Failure parse(Line whole, Row row) {
            line = whole;
            at = whole.start();
            timeStart = at;
            timeEnd = at;
            priority = -1;
            isCertain = false;
            tags.clear();
            boolean mayHoldRecord = (whole.marks() & (Signature.markOf('"') | Signature.markOf('='))) != 0;
            int taken = 0;
            while (taken < MOST_WRAPPERS && takeWrapper(mayHoldRecord)) {
                taken++;
            }
            boolean quoted = at == whole.start()
                    && whole.end() - at > 2
                    && whole.bytes()[at] == '"'
                    && whole.bytes()[whole.end() - 1] == '"';
            int from = quoted ? at + 1 : at;
            if (from == whole.start() || !(isCertain || isRuntimesTime() || (mayHoldRecord && holdsRecord(from)))) {
                return Failure.NOT_MINE;
            }
            return open(from, quoted ? whole.end() - 1 : whole.end(), row);
        }

        private @Nullable Failure open(int from, int to, Row row) {
            ZoneOffset zone = timeEnd > timeStart && context.times.scan(line.bytes(), timeStart, timeEnd) >= 0
                    ? context.times.writtenZone()
                    : null;
            Failure failure = context.parseContent(
                    content.set(line.bytes(), from, to, line.isPlain()).under(line.header()), row, zone);
            if (failure != null) {
                return isCertain ? Envelopes.outside(failure, line, from) : Failure.NOT_MINE;
            }
            if (!isCertain && row.format().equals(FormatId.TEXT) && !(isRuntimesTime() && row.has(Column.TIMESTAMP))) {
                return Failure.NOT_MINE;
            }
            Envelopes.stamp(row, name(), context.times, line.bytes(), timeStart, timeEnd);
            tags.forEach(tag -> row.fields().put("tag", Bytes.of(tag)));
            if (priority >= 0) {
                row.fields().put("priority", Bytes.of(Integer.toString(priority)));
            }
            if (priority >= 0 && !row.isRequest() && !Levels.isKnown(row)) {
                row.setText(Column.LEVEL, Bytes.of(requireNonNull(Levels.ofSyslog(priority % 8))));
            }
            return null;
        }

        private boolean takeWrapper(boolean mayHoldRecord) {
            return at < line.end() && (takeCertain() || takeTime() || (mayHoldRecord && !isCertain && takeLikely()));
        }

        private boolean takeCertain() {
            byte[] bytes = line.bytes();
            int afterDigits = Bytes.skipDigits(bytes, at, line.end());
            boolean mayBe = afterDigits > at
                    ? afterDigits + 1 < line.end() && bytes[afterDigits + 1] == '<'
                    : bytes[at] == '<'
                            || ("[ah".indexOf(bytes[at]) >= 0 && (line.marks() & Signature.markOf(']')) != 0);
            Matcher wrapper = mayBe ? lookingAt(CERTAIN) : null;
            if (wrapper == null) {
                return false;
            }
            isCertain = true;
            Stream.of("pod", "dyno", "instance")
                    .map(wrapper::group)
                    .filter(Objects::nonNull)
                    .forEach(tags::add);
            // After a length, the priority is the start of a syslog message, which is parsed in turn.
            if (wrapper.group("priority") != null && at > line.start() && tags.isEmpty()) {
                return false;
            }
            priority = wrapper.group("priority") == null ? priority : Integer.parseInt(wrapper.group("priority"));
            at = line.start() + wrapper.end();
            return true;
        }

        private boolean takeTime() {
            byte[] bytes = line.bytes();
            boolean mayBe = timeEnd == timeStart
                    && priority < 0
                    && at + 20 < line.end()
                    && Bytes.isDigit(bytes[at])
                    && (bytes[at + 4] == '-' || bytes[at + 4] == '/')
                    && (bytes[at + 10] == 'T' || isCertain || (line.marks() & Signature.markOf('"')) != 0);
            int end = mayBe ? context.times.scan(bytes, at, line.end()) : -1;
            if (end < 0
                    || !context.times.isPossible()
                    || (end < line.end() && bytes[end] != ' ' && bytes[end] != '\t')) {
                return false;
            }
            timeStart = at;
            timeEnd = end;
            at = Math.min(end + 1, line.end());
            return true;
        }

        private boolean takeLikely() {
            Matcher wrapper = Bytes.isDigit(line.bytes()[at])
                            || !(holdsRecord(at) || Bytes.indexOf(line.bytes(), at, line.end(), '{') < line.end())
                    ? null
                    : lookingAt(LIKELY);
            String tag = wrapper == null
                    ? ""
                    : Stream.of(1, 2, 3)
                            .map(wrapper::group)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow();
            if (wrapper == null
                    || Levels.isName(tag)
                    || Addresses.isIp(line.bytes(), at, Bytes.indexOf(line.bytes(), at, line.end(), ' '))) {
                return false;
            }
            tags.add(tag);
            at = line.start() + wrapper.end();
            return true;
        }

        /** Container runtimes write nine decimals, which applications seldom do. */
        private boolean isRuntimesTime() {
            int point = timeStart + "2024-05-12T14:22:01".length();
            return point + 10 < timeEnd && Bytes.skipDigits(line.bytes(), point + 1, timeEnd) == point + 10;
        }

        private boolean holdsRecord(int from) {
            return Bytes.indexOf(line.bytes(), from, line.end(), HTTP) < line.end()
                    || (from < line.end()
                            && "{tla".indexOf(line.bytes()[from]) >= 0
                            && STRUCTURED
                                    .matcher(line.text(from, Math.min(line.end(), from + 8)))
                                    .lookingAt());
        }

        private @Nullable Matcher lookingAt(Pattern pattern) {
            String text = line.asBytesOfText(LONGEST);
            Matcher matcher = pattern.matcher(text).region(Math.min(at - line.start(), text.length()), text.length());
            return matcher.lookingAt() ? matcher : null;
        }
    }
}
