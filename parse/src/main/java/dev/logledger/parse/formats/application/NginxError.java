package dev.logledger.parse.formats.application;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** nginx's error log. */
public final class NginxError implements Format {
    private static final About ABOUT = new About(
            "nginx_error",
            1,
            Kind.APPLICATION,
            "nginx's error log",
            "2024/05/12 14:22:01 [error] 811#811: *7 connect() failed (111: Connection refused), client: 192.0.2.1, server: example.com, request: \"GET /docs?page=2 HTTP/1.1\", host: \"example.com\"");
    private static final Pattern START =
            Pattern.compile("(\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d) \\[([a-z]+)] (\\d+)#(\\d+): (?:\\*(\\d+) )?");
    private static final Pattern CLIENT = Pattern.compile(", client: ([^ ,]++), server: ([^ ,]*+)");
    private static final Pattern DETAIL = Pattern.compile(", (request|upstream|host|referrer): \"([^\"]*+)\"");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith(Signature.DIGITS).holding("/[#");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        Vocabulary vocabulary = Vocabulary.APPLICATION
                .with(Variables.CLIENT, "client")
                .with(Variables.REQUEST, "request")
                .with(Variables.HOST, "host")
                .with(Variables.REFERRER, "referrer");
        PairMapper mapper = new PairMapper(vocabulary, true, context.times);
        Pairs pairs = new Pairs();
        return (line, row) -> {
            Matcher match = line.end() - line.start() > 20 && line.bytes()[line.start() + 4] == '/'
                    ? START.matcher(line.asBytesOfText(Integer.MAX_VALUE))
                    : null;
            if (match == null || !match.lookingAt()) {
                return Failure.NOT_MINE;
            }
            pairs.clear();
            pairs.addGroups(line, match, "time", "level", "pid", "tid", "connection");
            pairs.add("message", line, line.start() + match.end(), line.end(), Escaping.NONE);
            if (match.usePattern(CLIENT).find()
                    && Addresses.isClient(line.bytes(), line.start() + match.start(1), line.start() + match.end(1))) {
                pairs.addGroups(line, match, "client", "server");
                for (match.usePattern(DETAIL); match.find(); ) {
                    if (pairs.named(match.group(1)) == null) {
                        pairs.add(
                                match.group(1),
                                line,
                                line.start() + match.start(2),
                                line.start() + match.end(2),
                                Escaping.NONE);
                    }
                }
            }
            row.setInteger(Column.WAS_JSON, 0);
            return mapper.fill(pairs, line, row);
        };
    }
}
