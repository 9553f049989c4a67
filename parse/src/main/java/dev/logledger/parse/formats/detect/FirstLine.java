package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Remark;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Detects from a source's first line that the file is a JSON array or has CR line endings. */
public final class FirstLine {
    private static final int INSPECTED_BYTES = 16;
    private static final Pattern JSON_ARRAY = Pattern.compile("\\[(?:$| ?\\{(?: ?\"|$))");

    private FirstLine() {}

    /** Returns the remark for the first line's row, or null for an ordinary line. */
    public static @Nullable Remark remark(Line line) {
        if (Bytes.indexOf(line.bytes(), line.start(), line.end(), '\r') < line.end()) {
            return Remark.CARRIAGE_RETURNS;
        }
        return JSON_ARRAY.matcher(line.asBytesOfText(INSPECTED_BYTES)).lookingAt() ? Remark.JSON_ARRAY : null;
    }

    /** Adds advice on converting the file to the reason for rejecting its first line. */
    public static Diagnosis explain(Line line, Diagnosis diagnosis) {
        Remark remark = remark(line);
        String advice = remark == Remark.JSON_ARRAY
                ? "; this is a JSON array, so convert it with jq -c '.[]'"
                : Diagnosis.CONVERT_LINE_ENDS;
        return remark == null
                        || diagnosis.reason().endsWith(advice)
                        || diagnosis.reason().contains("UTF-16")
                ? diagnosis
                : new Diagnosis(diagnosis.kind(), diagnosis.reason() + advice, diagnosis.column());
    }
}
