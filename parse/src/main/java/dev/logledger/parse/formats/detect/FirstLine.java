package dev.logledger.parse.formats.detect;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.row.Remark;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells from a source's first line that it was not saved as one record a line. */
public final class FirstLine {
    private static final int INSPECTED_BYTES = 16;
    private static final Pattern JSON_ARRAY = Pattern.compile("\\[(?:$| ?\\{(?: ?\"|$))");

    private FirstLine() {}

    /** What to say of its row; null as a rule. */
    public static @Nullable Remark remark(Line line) {
        if (Bytes.indexOf(line.bytes(), line.start(), line.end(), '\r') < line.end()) {
            return Remark.CARRIAGE_RETURNS;
        }
        return JSON_ARRAY.matcher(line.asBytesOfText(INSPECTED_BYTES)).lookingAt() ? Remark.JSON_ARRAY : null;
    }

    /** Adds the likely cause to the reason for its reject. */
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
