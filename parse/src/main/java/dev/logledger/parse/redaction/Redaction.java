package dev.logledger.parse.redaction;

import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Printable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What is removed from every line.
 *
 * @param names the words of the keys, and the kinds of secret, whose values become {@code REDACTED}; in lower case and in order
 */
public record Redaction(boolean anonymizesIp, List<String> names) {
    public static final Redaction NONE = new Redaction(false, List.of());
    public static final Redaction ADDRESSES = new Redaction(true, List.of());
    public static final String REPLACEMENT = "REDACTED";

    /** How many leading bits of an address are kept. */
    public static final int IPV4_BITS = 24;

    public static final int IPV6_BITS = 48;

    private static final int MOST_NAMES = 1000;

    public static Redaction ofNames(Collection<String> given) {
        List<String> names = given.stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .sorted()
                .toList();
        for (String name : names) {
            if (!name.matches("[^=:\"'\\p{Cntrl}*]{1,200}")) {
                throw new LogledgerException("--redact takes the names of keys, such as token,password; '"
                        + Printable.of(name) + "' is not one.");
            }
        }
        if (names.size() > MOST_NAMES) {
            throw new LogledgerException("--redact takes at most " + MOST_NAMES + " names.");
        }
        return new Redaction(false, names);
    }

    /** Reads what {@link #toString} wrote. */
    public static Redaction parse(String text) {
        String names = text.substring(text.indexOf(':') + 1);
        return new Redaction(text.startsWith("ip:"), names.isEmpty() ? List.of() : List.of(names.split(",")));
    }

    public boolean isActive() {
        return anonymizesIp || !names.isEmpty();
    }

    /** Whether each name is a kind of secret, and none is the user's own word or a column. */
    public boolean namesOnlySecrets() {
        return Names.SECRETS.containsAll(names);
    }

    public Redaction plus(Redaction other) {
        return new Redaction(
                anonymizesIp || other.anonymizesIp,
                Stream.concat(names.stream(), other.names.stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Returns the options that ask for this. */
    public String describe() {
        return ((anonymizesIp ? "--anonymize-ip" : "")
                        + (names.isEmpty() ? "" : " --redact " + String.join(",", names)))
                .strip();
    }

    @Override
    public String toString() {
        return (anonymizesIp ? "ip:" : ":") + String.join(",", names);
    }
}
