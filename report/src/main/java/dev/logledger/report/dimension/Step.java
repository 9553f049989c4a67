package dev.logledger.report.dimension;

/** The length of a period. */
public enum Step {
    MINUTE(60, "minute"),
    FIVE_MINUTES(300, "5 minutes"),
    QUARTER_HOUR(900, "15 minutes"),
    HOUR(3600, "hour"),
    SIX_HOURS(21_600, "6 hours"),
    DAY(86_400, "day"),
    WEEK(604_800, "week"),
    MONTH(2_629_746, "month"),
    YEAR(31_556_952, "year"),
    CENTURY(3_155_695_200L, "century");

    /** The usual length. Changes of clocks and the calendar make single periods differ. */
    public final long seconds;

    public final String label;

    Step(long seconds, String label) {
        this.seconds = seconds;
        this.label = label;
    }

    public Step longer() {
        return values()[ordinal() + 1];
    }
}
