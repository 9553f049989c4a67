package dev.logledger.parse.formats.time;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The abbreviations of time zones. Some, such as CST, IST and BST, stand for several. */
final class ZoneNames {
    private static final String TABLE = """
            UTC 0, GMT 0, WET 0, WEST 1, CET 1, CEST 2, MEZ 1, MESZ 2, EET 2, EEST 3, MSK 3, TRT 3, IDT 3, SAST 2, \
            WAT 1, EAT 3, PKT 5, NPT 5.75, ICT 7, WIB 7, WITA 8, HKT 8, SGT 8, MYT 8, PHT 8, AWST 8, JST 9, KST 9, \
            ACST 9.5, ACDT 10.5, AEST 10, AEDT 11, NZST 12, NZDT 13, NST -3.5, NDT -2.5, BRT -3, BRST -2, CLT -4, \
            CLST -3, EST -5, EDT -4, MST -7, MDT -6, PST -8, PDT -7, AKST -9, AKDT -8, HST -10, \
            BST 1 6 11, IST 1 2 5.5, CST -6 -5 8, CDT -5 -4, AST -4 3, ADT -3 4, GST -2 4, SST -11 8, AMT -4 4""";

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
        return OFFSETS.get(name);
    }
}
