package dev.logledger.parse.formats.application;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Levels;
import dev.logledger.parse.formats.field.LogfmtPairs;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.RecordMapper;
import dev.logledger.parse.formats.field.RequestNames;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;

/** Entries, or requests, as {@code key=value} pairs. */
public final class Logfmt implements Format {
    private static final About ABOUT = new About(
            "logfmt",
            2,
            Kind.APPLICATION,
            "key=value pairs",
            "time=2024-05-12T14:22:01.500Z level=warn msg=\"Payment retried\" order=1042");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return LogfmtPairs.SIGNATURE;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        RecordMapper mapper = new RecordMapper(RequestNames.VOCABULARY, context.times);
        Pairs pairs = Pairs.namedByRecord();
        boolean named = context.isNamed(this);
        return (line, row) -> {
            Failure failure = LogfmtPairs.read(line, pairs, named);
            if (failure != null) {
                return failure;
            }
            if (mapper.isRequest(pairs)) {
                return mapper.fillRequest(pairs, line, row);
            }
            // The tail of a truncated access line can look like pairs, but has no level or message key.
            if (!named && !mapper.hasLevelOrMessage(pairs) && (pairs.size() < 2 || context.detected.accessLog())) {
                return Failure.NOT_MINE;
            }
            failure = mapper.fillEntry(pairs, line, row);
            if (!row.has(Column.LEVEL)) {
                row.setText(Column.LEVEL, Bytes.of(Levels.UNKNOWN));
            }
            return failure;
        };
    }
}
