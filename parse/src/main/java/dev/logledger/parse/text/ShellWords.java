package dev.logledger.parse.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes the words of a command that the user is to paste into a shell. */
public final class ShellWords {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*+");

    private ShellWords() {}

    /** Quotes the word only if a shell would read it otherwise. */
    public static String of(String word) {
        return PLAIN.matcher(word).matches() ? word : quoted(word);
    }

    /** Control characters are spelled out, since a terminal would act on them when they are pasted. */
    public static String quoted(String word) {
        if (word.chars().allMatch(character -> character == '\t' || !Printable.isControl(character))) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        StringBuilder spelled = new StringBuilder("$'");
        for (byte each : word.getBytes(UTF_8)) {
            boolean isPlain = each >= ' ' && each <= '~' && each != '\'' && each != '\\';
            spelled.append(
                    isPlain ? Character.toString(each) : "\\x" + HexFormat.of().toHexDigits(each));
        }
        return spelled.append('\'').toString();
    }
}
