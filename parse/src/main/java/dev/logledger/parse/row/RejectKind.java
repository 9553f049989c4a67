package dev.logledger.parse.row;

import java.util.Locale;
import java.util.stream.Stream;

/** Why a line is not a row. */
public enum RejectKind {
    TRUNCATED,
    FORMAT_DRIFT,
    INVALID,
    PIPELINE,
    TOO_LONG,
    UNKNOWN;

    private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public static RejectKind labelled(String label) {
        return Stream.of(values())
                .filter(kind -> kind.label.equals(label))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** The name that users see. */
    public String label() {
        return label;
    }
}
