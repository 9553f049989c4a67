package dev.logledger.api;

import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.row.Tally;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What became of the lines of one call: {@code lines = ok + bad + skipped + dropped}.
 *
 * @param ok lines in rows; a row with a stack trace has several
 * @param bad lines in rejects
 * @param skipped blank lines and a format's headers
 * @param dropped lines that a pipeline removed on purpose
 * @param redacted the number of values that each name of {@link Logledger#withRedacted} replaced; a mistyped name has 0
 * @param notes warnings, and a load's notes on individual files. A load adds a note that starts with {@code ALERT:} if
 *     over 1% of the lines were rejected
 */
public record Counts(
        long lines,
        long ok,
        long bad,
        long skipped,
        long dropped,
        long rows,
        Map<String, Long> redacted,
        List<String> notes) {
    static Counts of(Tally tally, Redaction redaction, List<String> notes) {
        return new Counts(
                tally.lines(),
                tally.ok(),
                tally.bad(),
                tally.skipped(),
                tally.dropped(),
                tally.rows(),
                redaction.names().stream().collect(Collectors.toUnmodifiableMap(name -> name, tally::redactedBy)),
                Stream.concat(tally.warnings().stream(), notes.stream()).toList());
    }
}
