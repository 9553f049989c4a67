package dev.logledger.parse.formats.pattern;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.line.Escaping;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * What a value of a pattern looks like.
 *
 * @param allowed for each byte, whether the value may hold it
 * @param check what the value must pass
 * @param trustedCheck what it must pass in a source that is known to be in the format
 * @param choices the texts that a {@link Extent#CHOICE} can be, longest first
 */
record ValueType(
        Extent extent, boolean[] allowed, Variable.Check check, Variable.Check trustedCheck, List<byte[]> choices) {
    /** How the end of a value is found. */
    enum Extent {
        /** At the first place where the rest of the pattern fits. */
        SHORTEST,
        /** At the last such place. */
        LONGEST,
        /** At the quote or bracket that closes it. */
        ENCLOSED,
        TIME,
        CHOICE
    }

    private static final Variable.Check ANYTHING = (bytes, from, to) -> true;
    private static final boolean[] ALL_BYTES = bytesWhere(character -> true);
    private static final boolean[] NOT_BLANK = bytesWhere(character -> character != ' ' && character != '\t');

    static final ValueType WORD = of(Extent.SHORTEST, NOT_BLANK);
    static final ValueType TEXT = of(Extent.SHORTEST, ALL_BYTES);
    static final ValueType ENCLOSED = of(Extent.ENCLOSED, ALL_BYTES);
    static final ValueType TIME =
            of(Extent.TIME, bytesWhere(character -> Bytes.isDigit(character) || Bytes.isLetter(character)));
    static final ValueType NUMBER = ofClass("0-9.+-").checkedBy(ValueType::isNumber, ValueType::isNumber);

    /** Reads the inside of a class such as {@code [a-z0-9.]}, which may start with {@code ^}. */
    static ValueType ofClass(String members) {
        boolean negated = members.startsWith("^") && members.length() > 1;
        boolean[] allowed = new boolean[256];
        for (int i = negated ? 1 : 0; i < members.length(); i++) {
            boolean isRange = i + 2 < members.length() && members.charAt(i + 1) == '-';
            for (int character = members.charAt(i);
                    character <= Math.min(127, members.charAt(isRange ? i + 2 : i));
                    character++) {
                allowed[character] = true;
            }
            i += isRange ? 2 : 0;
        }
        return of(Extent.LONGEST, negated ? bytesWhere(character -> !allowed[character]) : allowed);
    }

    static ValueType ofChoices(Collection<String> texts) {
        List<byte[]> choices = texts.stream()
                .map(Bytes::of)
                .sorted(Comparator.comparing(choice -> -choice.length))
                .toList();
        boolean[] firsts = new boolean[256];
        choices.forEach(choice -> firsts[choice[0] & 0xff] = true);
        return new ValueType(Extent.CHOICE, firsts, ANYTHING, ANYTHING, choices);
    }

    ValueType checkedBy(Variable.Check strictly, Variable.Check whenTrusted) {
        return new ValueType(extent, allowed, strictly, whenTrusted, choices);
    }

    boolean mayBeEmpty() {
        return allowed == ALL_BYTES;
    }

    /** Whether the type says more about a value than where it ends. */
    boolean isTelling() {
        return check != ANYTHING || (allowed != ALL_BYTES && allowed != NOT_BLANK);
    }

    private static ValueType of(Extent extent, boolean[] allowed) {
        return new ValueType(extent, allowed, ANYTHING, ANYTHING, List.of());
    }

    private static boolean[] bytesWhere(IntPredicate test) {
        boolean[] allowed = new boolean[256];
        for (int character = 0; character < allowed.length; character++) {
            allowed[character] = test.test(character);
        }
        return allowed;
    }

    /** A dash counts too, as servers write it for a number that they do not have. */
    private static boolean isNumber(byte[] bytes, int from, int to) {
        int digits = bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from;
        int point = Bytes.skipDigits(bytes, digits, to);
        return Escaping.isAbsent(bytes, from, to)
                || (point > digits
                        && (point == to
                                || (bytes[point] == '.'
                                        && point + 1 < to
                                        && Bytes.skipDigits(bytes, point + 1, to) == to)));
    }
}
