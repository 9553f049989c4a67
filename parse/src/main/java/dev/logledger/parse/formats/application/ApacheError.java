package dev.logledger.parse.formats.application;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Apache's error log, in the default layouts of 2.2 and 2.4. */
public final class ApacheError implements Format {
    private static final About ABOUT = new About(
            "apache_error",
            2,
            Kind.APPLICATION,
            "Apache's error log",
            "[Sun May 12 14:22:01.500000 2024] [core:error] [pid 811:tid 4328] [client 192.0.2.1:50312] AH00128: File does not exist: /srv/www/docs");
    private static final Pattern START = Pattern.compile(
            "\\[(\\w{3} \\w{3} [ \\d]\\d [\\d:.]{8,15} \\d{4})] \\[(?:([\\w-]*):)?([a-z]+\\d?)](?: \\[pid (\\d+)(?::tid (\\d+))?])? ?");
    /** The client field, which may follow a source file's name and an OS error. */
    private static final Pattern CLIENT = Pattern.compile("[^\\[]{0,200}?\\[client (\\S{1,60})] ?");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith("[").holding(":]");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        PairMapper mapper = new PairMapper(Vocabulary.APPLICATION, true, context.times);
        Pairs pairs = new Pairs();
        return (line, row) -> {
            Matcher match =
                    line.bytes()[line.start()] == '[' ? START.matcher(line.asBytesOfText(Integer.MAX_VALUE)) : null;
            if (match == null || !match.lookingAt()) {
                return Failure.NOT_MINE;
            }
            pairs.clear();
            pairs.addGroups(line, match, "time", "module", "level", "pid", "tid");
            boolean hasPort = match.group(4) != null;
            int message = line.start() + match.end();
            if (match.region(match.end(), match.regionEnd()).usePattern(CLIENT).lookingAt()
                    && fillClient(
                            row, line.bytes(), line.start() + match.start(1), line.start() + match.end(1), hasPort)
                    && line.bytes()[message] == '[') {
                message = line.start() + match.end();
            }
            pairs.add("message", line, message, line.end(), Escaping.NONE);
            row.setInteger(Column.WAS_JSON, 0);
            return mapper.fill(pairs, line, row);
        };
    }

    /** Apache 2.4 appends the port to the address, and puts no brackets around IPv6. */
    private static boolean fillClient(Row row, byte[] bytes, int from, int to, boolean hasPort) {
        int colon = hasPort ? Addresses.portColon(bytes, from, to) : to;
        if (colon < to && Clients.fill(row, bytes, from, colon)) {
            row.fields().put("remote_port", bytes, colon + 1, to);
            return true;
        }
        return Clients.fill(row, bytes, from, to);
    }
}
