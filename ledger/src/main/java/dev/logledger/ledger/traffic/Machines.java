package dev.logledger.ledger.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Tells machines from people by their user agents. An agent that nothing here knows is a person. */
public final class Machines {
    /** What a machine is for. */
    public enum Kind {
        BOT,
        MONITOR,
        FEED_READER,
        LIBRARY;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A text by which a machine is known. In it, {@code ^} is the agent's start and {@code $} its end. */
    public record Sign(String text, Kind kind) {}

    /** The words, in any letter case, by which bots that no list has yet declare themselves. */
    private static final List<String> BOT_WORDS = List.of(
            "bot crawl spider slurp +http facebookexternalhit headless googleother google- -google externalagent"
                    .split(" "));

    private static final int HASH_BITS = 14;
    private static final String PHONE_MAKER = "cubot";

    /** A lazy holder, since a load only compares the lists' checksum. */
    private static final class Index {
        /** The signs by a hash of their first three characters, so that an agent is compared with few of them. */
        static final Sign[][] BY_START = new Sign[1 << HASH_BITS][0];

        static {
            for (Sign sign : signs()) {
                int slot = slotAt(sign.text, 0);
                BY_START[slot] = Arrays.copyOf(BY_START[slot], BY_START[slot].length + 1);
                BY_START[slot][BY_START[slot].length - 1] = sign;
            }
        }
    }

    private Machines() {}

    /** Returns the kind of machine, or null for a person. */
    public static @Nullable Kind kindOf(String agent) {
        return signIn(agent).map(Sign::kind).orElseGet(() -> hasBotWord(agent) ? Kind.BOT : null);
    }

    /** Returns the longest listed text that the agent holds. */
    public static Optional<Sign> signIn(String agent) {
        String framed = "^" + agent + "$";
        Sign longest = null;
        for (int at = 0; at + 2 < framed.length(); at++) {
            for (Sign sign : Index.BY_START[slotAt(framed, at)]) {
                if (framed.startsWith(sign.text, at)
                        && (longest == null || sign.text.length() > longest.text.length())) {
                    longest = sign;
                }
            }
        }
        return Optional.ofNullable(longest);
    }

    public static boolean hasBotWord(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (String word : BOT_WORDS) {
            if (lower.contains(word)) {
                return !lower.contains(PHONE_MAKER);
            }
        }
        return false;
    }

    /** The SQL form of {@link #hasBotWord}, given an expression in lower case. */
    public static String hasBotWordInSql(String lower) {
        return BOT_WORDS.stream()
                .map(word -> "instr(" + lower + ", '" + word + "')")
                .collect(Collectors.joining(" OR ", "(", ") AND NOT instr(" + lower + ", '" + PHONE_MAKER + "')"));
    }

    public static List<Sign> signs() {
        return lists().lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t"))
                .map(parts -> new Sign(
                        parts[0], Kind.valueOf(parts[1].toUpperCase(Locale.ROOT).replace('-', '_'))))
                .toList();
    }

    /** The text of the lists that this release has. */
    public static String lists() {
        return resource("crawler-user-agents.tsv") + resource("more-agents.tsv");
    }

    private static int slotAt(String text, int at) {
        return (text.charAt(at) << 10 ^ text.charAt(at + 1) << 5 ^ text.charAt(at + 2)) & (1 << HASH_BITS) - 1;
    }

    private static String resource(String name) {
        try {
            return IOUtils.toString(requireNonNull(Machines.class.getResource(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
