package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.application.Crashes;
import dev.logledger.parse.formats.line.Line;
import java.util.regex.Pattern;

/** Recognises what servers and their launchers print between requests when all goes to one console. Any other text in an access log is a reject. */
final class ConsoleLines {
    private static final int INSPECTED_BYTES = 300;

    private static final String ENTRYPOINT_SCRIPT = "[\\w./-]{1,100}\\.(?:env)?sh: ";
    private static final String NPM =
            "> [\\w@./-]+@\\d\\S* [\\w:-]+|> (?:node|nodemon|ts-node|tsx|next|nest) |\\[nodemon] ";
    private static final String LISTENING =
            "(?i:(?:[a-z]++ ){0,3}?(?:listening|running|started) (?:on|at):? (?:port:? \\d|https?://|\\S*:\\d|\\d++$))";
    private static final String COMPOSE =
            "Attaching to [\\w.-]++(?:, |$)|[\\w.-]++ exited with code \\d++(?: \\(restarting\\))?$|Gracefully stopping\\.\\.\\.";
    private static final Pattern NOTICE = Pattern.compile(String.join("|", ENTRYPOINT_SCRIPT, NPM, LISTENING, COMPOSE));

    private ConsoleLines() {}

    /** Whether a line tells of a start or a stop. */
    static boolean isNotice(Line line) {
        return NOTICE.matcher(line.asBytesOfText(INSPECTED_BYTES)).lookingAt() && !Diagnosis.isRequest(line);
    }

    /** Whether a line starts a crash or a stack trace. */
    static boolean startsTrace(Line line) {
        return Crashes.levelOf(line.bytes(), line.start(), line.end()) != null && !Diagnosis.isRequest(line);
    }
}
