package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.Tokens;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Row;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Labelled tab-separated values. A line is a request if its labels say so, and an application's entry otherwise. */
public final class Ltsv implements Format {
    private static final About ABOUT = new About(
            "ltsv",
            1,
            Kind.REQUESTS,
            "Labelled tab-separated values",
            "time:[12/May/2024:14:22:01 +0000]\thost:192.0.2.1\treq:GET /docs?page=2 HTTP/1.1\tstatus:200\tsize:5123\treqtime:0.012\tua:curl/8.5.0\treferer:-");
    /** In the labels that ltsv.org recommends, "host" is the client. */
    private static final Vocabulary VOCABULARY = Vocabulary.WEB
            .with(Variables.CLIENT, "host")
            .with(Variables.SECONDS, "reqtime")
            .with(Variables.MICROSECONDS, "reqtime_microsec");

    private static final int LONGEST_LABEL = 100;

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.ANY.holding(":\t");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        return new Parser(context);
    }

    private final class Parser implements LineParser {
        private final FormatContext context;
        private final Tokens tokens = new Tokens();
        private final Pairs pairs = Pairs.namedByRecord();
        private final RecordMapper mapper;
        private final boolean named;

        Parser(FormatContext context) {
            this.context = context;
            mapper = new RecordMapper(VOCABULARY, context.times);
            named = context.isNamed(Ltsv.this);
        }

        @Override
        public @Nullable Failure parse(Line line, Row row) {
            boolean usual = context.detected.isUsual(Ltsv.this);
            if (labelEnd(line.bytes(), line.start(), line.end()) < 0) {
                return Failure.NOT_MINE;
            }
            tokens.splitAtTabs(line);
            Failure failure = tokens.size() < 2 && !named && !usual ? Failure.NOT_MINE : readPairs(line, usual);
            if (failure != null) {
                return failure;
            }
            if (mapper.isRequest(pairs)) {
                failure = context.checkWidth(Ltsv.this, pairs.size(), line, row);
                return failure != null ? failure : mapper.fillRequest(pairs, line, row);
            }
            if (usual && context.detected.accessLog()) {
                return Failure.cut(line, "a request and a status");
            }
            return mapper.fillEntry(pairs, line, row);
        }

        private @Nullable Failure readPairs(Line line, boolean usual) {
            pairs.clear();
            Set<String> labels = new HashSet<>();
            for (int i = 0; i < tokens.size(); i++) {
                int colon = labelEnd(line.bytes(), tokens.start(i), tokens.end(i));
                if (colon < 0) {
                    return usual && i == tokens.size() - 1
                            ? Failure.cut(line, "':' after a label")
                            : new Failure(Failure.Cause.MISMATCH, tokens.start(i), tokens.start(i), "a label and ':'");
                }
                String label = line.text(tokens.start(i), colon);
                if (!labels.add(label)) {
                    return Failure.certain(Failure.Cause.GLUED, line, tokens.start(i), "each label once");
                }
                pairs.add(label, line, colon + 1, tokens.end(i), Escaping.BACKSLASH);
            }
            return pairs.size() > Pairs.MOST ? Pairs.tooMany(line, line.start()) : null;
        }
    }

    /** The colon after a label, or -1. */
    private static int labelEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to
                && at < from + LONGEST_LABEL
                && (Bytes.isLetter(bytes[at])
                        || bytes[at] == '_'
                        || (at > from && (Bytes.isDigit(bytes[at]) || bytes[at] == '.' || bytes[at] == '-')))) {
            at++;
        }
        return at > from && at < to && bytes[at] == ':' ? at : -1;
    }
}
