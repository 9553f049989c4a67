package dev.logledger.parse.text;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    public static String nearest(String typed, Collection<String> names) {
        if (names.contains(typed)) {
            return typed;
        }
        return Collections.min(
                names,
                Comparator.comparing((String name) -> distance(typed, name)).thenComparing(name -> name));
    }

    /** Returns the edit distance between two names, ignoring case. Swapping two letters is one edit. */
    public static int distance(String one, String other) {
        return new DamerauLevenshteinDistance().apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}
