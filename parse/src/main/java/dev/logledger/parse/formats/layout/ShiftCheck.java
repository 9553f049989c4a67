package dev.logledger.parse.formats.layout;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fails a line that fits a layout only because a value was added or moved, so that the referrer and the user agent hold
 * something else. A client can send anything in those headers, so an odd one counts only where the layout is in doubt.
 */
public final class ShiftCheck implements LineParser {
    private static final Pattern AGENT = Pattern.compile("(?!HTTP/)[A-Za-z][\\w .-]{0,60}/v?\\d");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*+)\"");
    private static final byte[] BROWSER = Bytes.of("Mozilla/");

    private final LineParser parser;
    private final boolean hasAgent;
    private final boolean goesOnAfterAgent;
    private final boolean isUsual;
    private final boolean extrasAreUsual;

    /**
     * @param isUsual whether the source's first lines are in the layout
     * @param extrasAreUsual whether they also go on after it
     */
    public ShiftCheck(Layout layout, LineParser parser, boolean isUsual, boolean extrasAreUsual) {
        this.parser = parser;
        this.isUsual = isUsual;
        this.extrasAreUsual = extrasAreUsual;
        hasAgent = layout.fills(Column.USER_AGENT);
        goesOnAfterAgent = layout.steps[layout.steps.length - 1].variable().column() != Column.USER_AGENT;
    }

    @Override
    public @Nullable Failure parse(Line line, Row row) {
        Failure failure = parser.parse(line, row);
        if (failure != null) {
            return failure;
        }
        recordWidth(row);
        if (!isShifted(row)) {
            return null;
        }
        int firstQuote = Bytes.indexOf(line.bytes(), line.start(), line.end(), '"');
        int afterRequest = Bytes.indexOf(line.bytes(), Math.min(firstQuote + 1, line.end()), line.end(), '"');
        int position = Bytes.indexOf(line.bytes(), Math.min(afterRequest + 1, line.end()), line.end(), '"');
        return Failure.certain(Failure.Cause.DRIFT, line, position, "the referrer and then the user agent");
    }

    @Override
    public boolean parseWithStrayQuotes(Line line, Row row) {
        if (!parser.parseWithStrayQuotes(line, row)) {
            return false;
        }
        recordWidth(row);
        return !isShifted(row);
    }

    /** Detection learns from the width whether the source's lines usually go on after the layout. */
    private static void recordWidth(Row row) {
        row.setWidth(row.extra() == null ? 0 : 1);
    }

    private boolean isShifted(Row row) {
        String extra = row.extra();
        if (extra == null && isUsual && !row.hasForwardedFor()) {
            return false;
        }
        if (startsWith(row, Column.USER_AGENT, BROWSER)
                || (row.has(Column.USER_AGENT) && isAgent(row.text(Column.USER_AGENT)))) {
            return false;
        }
        List<String> later = extra == null
                ? List.of()
                : QUOTED.matcher(extra).results().map(value -> value.group(1)).toList();
        if (later.stream().anyMatch(ShiftCheck::isAgent)
                || isAgent(Objects.requireNonNullElse(row.forwardedFor(), ""))
                || (!hasAgent && later.size() >= 2)) {
            return true;
        }
        boolean inDoubt = extra == null ? !isUsual : !extrasAreUsual;
        return inDoubt && hasOddReferrer(row, extra != null || goesOnAfterAgent);
    }

    /** In a longer line, any referrer that is no URL may be an added value. Otherwise only a swap can have happened. */
    private static boolean hasOddReferrer(Row row, boolean isLonger) {
        return row.has(Column.REFERRER)
                && (isLonger ? !row.text(Column.REFERRER).contains("://") : startsWith(row, Column.REFERRER, BROWSER));
    }

    private static boolean isAgent(String value) {
        return AGENT.matcher(value).lookingAt();
    }

    private static boolean startsWith(Row row, Column column, byte[] prefix) {
        int start = row.textStart(column);
        return row.has(column)
                && Bytes.startsWith(row.textArray(column), start, start + row.textLength(column), prefix);
    }
}
