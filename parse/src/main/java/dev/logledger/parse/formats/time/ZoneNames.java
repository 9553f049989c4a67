package dev.logledger.parse.formats.time;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The abbreviations of time zones. Some, such as CST, IST and BST, stand for several. */
final class ZoneNames {
    private static final String TABLE = """
            UTC 0, GMT 0, WET 0, WEST 1, CET 1, CEST 2, MEZ 1, MESZ 2, EET 2, EEST 3, MSK 3, TRT 3, IDT 3, SAST 2, \
            WAT 1, EAT 3, PKT 5, NPT 5.75, ICT 7, WIB 7, WITA 8, HKT 8, SGT 8, MYT 8, PHT 8, AWST 8, JST 9, KST 9, \
            ACST 9.5, ACDT 10.5, AEST 10, AEDT 11, NZST 12, NZDT 13, NST -3.5, NDT -2.5, BRT -3, BRST -2, CLT -4, \
            CLST -3, EST -5, EDT -4, MST -7, MDT -6, PST -8, PDT -7, AKST -9, AKDT -8, HST -10, \
            CAT 2, WAST 2, MET 1, MEST 2, MSD 4, IRST 3.5, IRDT 4.5, AFT 4.5, AZT 4, MUT 4, SAMT 4, UZT 5, MVT 5, YEKT 5, \
            OMST 6, MMT 6.5, NOVT 7, KRAT 7, IRKT 8, BNT 8, WIT 9, YAKT 9, ChST 10, PGT 10, VLAT 10, FJT 12, \
            ART -3, UYT -3, PYST -3, BOT -4, VET -4, COT -5, ECT -5, PET -5, HDT -9, PYT -4 -3, ALMT 5 6, \
            BST 1 6 11, IST 1 2 5.5, CST -6 -5 8, CDT -5 -4, AST -4 3, ADT -3 4, GST -2 4, SST -11 8, AMT -4 4""";

    private static final Map<String, String> LONG_NAMES = Map.of(
            "Coordinated Universal Time",
            "UTC",
            "Greenwich Mean Time",
            "GMT",
            "Central European Summer Time",
            "CEST",
            "Eastern European Summer Time",
            "EEST",
            "British Summer Time",
            "BST",
            "India Standard Time",
            "IST",
            "Eastern Daylight Time",
            "EDT",
            "Central Daylight Time",
            "CDT",
            "Mountain Daylight Time",
            "MDT",
            "Pacific Daylight Time",
            "PDT");

    private static final Set<String> WORDS = Set.of(
            "WEST", "WET", "EAT", "CAT", "ART", "WIT", "MET", "BOT", "VET", "COT", "PET", "AFT", "AST", "AMT", "GST");

    private static final Map<String, int[]> OFFSETS = new HashMap<>();

    static {
        for (String entry : TABLE.split(",")) {
            String[] words = entry.strip().split(" ");
            int[] seconds = new int[words.length - 1];
            for (int i = 0; i < seconds.length; i++) {
                seconds[i] = (int) (Double.parseDouble(words[i + 1]) * 3600);
            }
            OFFSETS.put(words[0], seconds);
        }
    }

    private ZoneNames() {}

    /** Returns the offsets from UTC, in seconds, that a name can stand for, or null if the name is unknown. */
    static int @Nullable [] offsetsOf(String name) {
        return OFFSETS.get(name.length() > "CEST".length() ? LONG_NAMES.get(name) : name);
    }

    static boolean standsFor(String name, int offsetSeconds) {
        int[] offsets = offsetsOf(name);
        return offsets != null && IntStream.of(offsets).anyMatch(each -> each == offsetSeconds);
    }

    /** Whether a message could well start with the name. */
    static boolean isAlsoWord(String name) {
        return WORDS.contains(name);
    }
}
