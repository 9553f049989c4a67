package dev.logledger.report.dimension;

import dev.logledger.ledger.traffic.Machines;
import dev.logledger.parse.redaction.Redaction;
import dev.logledger.parse.redaction.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A bot, monitor, feed reader or HTTP library, under the name that it gives itself. */
public record Machine(String name, Machines.Kind kind) {
    /** A bot's home page or mail address often has "bot" in it, but is not its name. Nor is a hidden address. */
    private static final Pattern CONTACT = Pattern.compile(
            "\\+?(?:https?://|www\\.)([^\\s;)/]*+)[^\\s;)]*+|[^\\s;(@]++@[^\\s;)]++|\\+?" + Redaction.REPLACEMENT);

    private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\d_.!-]*+|\\d++\\p{L}[\\p{L}\\d_.-]*+");
    private static final Pattern COMPATIBLE = Pattern.compile("compatible; *+(?!MSIE)(\\p{L}[^/;()]*+)");
    private static final Pattern LEADING = Pattern.compile("^(?!Mozilla)(\\p{L}[^/;(]*+)");
    private static final Pattern BARE_WORD = Pattern.compile("(?i)(ro)?bots?|(web)?crawler|spider");
    private static final int LONGEST_AGENT = 1000;
    private static final int LONGEST_NAME = 60;

    /** Returns the machine that has this user agent, or nothing for a person. */
    public static Optional<Machine> of(String agent) {
        return Optional.ofNullable(Machines.kindOf(agent)).map(kind -> {
            // A name is a piece of the agent, and a piece of a secret would no longer be recognised.
            String hidden = Secrets.hide(agent);
            String name = nameIn(hidden.substring(0, Math.min(hidden.length(), LONGEST_AGENT)));
            return new Machine(
                    name.substring(0, Math.min(name.length(), LONGEST_NAME)).strip(), kind);
        });
    }

    private static String nameIn(String agent) {
        String text = CONTACT.matcher(agent).replaceAll("");
        return Machines.signIn(text)
                .flatMap(sign -> wordsAround(text, sign.text().replaceAll("^\\^|\\$$|/.*", "")))
                .or(() -> WORD.matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .filter(word -> Machines.hasBotWord(word)
                                && !BARE_WORD.matcher(word).matches())
                        .findFirst())
                .or(() -> firstGroup(COMPATIBLE, text))
                .or(() -> firstGroup(LEADING, text))
                .or(() -> firstGroup(CONTACT, agent))
                .orElse(agent);
    }

    /** Widens a listed text to whole words, as a list may hold only a part of a name. */
    private static Optional<String> wordsAround(String text, String part) {
        int start = text.indexOf(part);
        List<MatchResult> words = WORD.matcher(text)
                .results()
                .filter(word -> start >= 0 && word.end() > start && word.start() < start + part.length())
                .toList();
        return words.isEmpty()
                ? Optional.empty()
                : Optional.of(text.substring(
                        words.get(0).start(), words.get(words.size() - 1).end()));
    }

    private static Optional<String> firstGroup(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(name -> name != null && !name.isBlank())
                .findFirst();
    }
}
