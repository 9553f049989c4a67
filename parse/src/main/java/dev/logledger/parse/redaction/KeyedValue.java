package dev.logledger.parse.redaction;

import static dev.logledger.parse.redaction.ValueText.FARTHEST_LOOK;
import static dev.logledger.parse.redaction.ValueText.isQuote;

import dev.logledger.parse.bytes.Bytes;
import java.util.List;

/** The value after one key: in quotes, in brackets or bare. It is replaced so that the text around it stays valid. */
final class KeyedValue {
    static final byte[] NULL = Bytes.of("null");

    private static final byte[] NIL = Bytes.of("nil]");

    /** Bounds the time that is spent on a line of parentheses that never close. */
    private static final int DEEPEST_WRAPPING = 8;

    private final ValueText around;
    private final Layer text;
    private final List<String> names;

    /** The position of the quote that closes the key, or -1. */
    private final int keyQuote;

    private final int separator;
    private final int start;

    KeyedValue(ValueText around, List<String> names, int keyQuote, int separator, int start) {
        this.around = around;
        text = around.text;
        this.names = names;
        this.keyQuote = keyQuote;
        this.separator = separator;
        this.start = start;
    }

    /** Returns where the value ends. */
    int addTo(Findings findings) {
        int first = text.at(start);
        if (isQuote(first) && !around.inQuery && (keyQuote >= 0 || !around.closesOuterString(start))) {
            return add(start + 1, quotedEnd(), Redaction.REPLACEMENT, findings);
        }
        boolean hasBrackets = first == '{' || first == '[';
        if (keyQuote < 0) {
            int end = around.inQuery
                    ? around.wordEnd(start)
                    : hasBrackets
                            ? around.wordEnd(closingBracket())
                            : new BareValue(around, names, separator, start).end(wrappedEnd(around.wordEnd(start)));
            return add(start, end, Redaction.REPLACEMENT, findings);
        }
        if (Bytes.startsWith(text.bytes, start, text.to, NULL) || Bytes.startsWith(text.bytes, start, text.to, NIL)) {
            return start;
        }
        // The replacement of a number or an object must be a string, with its quotes escaped like the key's.
        String quote = findings.spelling(text, keyQuote);
        return add(
                start, hasBrackets ? closingBracket() : scalarEnd(), quote + Redaction.REPLACEMENT + quote, findings);
    }

    private int add(int from, int to, String replacement, Findings findings) {
        findings.add(text, from, to, Bytes.of(replacement), names);
        return to;
    }

    /** An apostrophe that nothing closes must not take the rest of the line with it. */
    private int quotedEnd() {
        int end = around.closingQuote(start);
        return end < text.to || text.at(start) == '"' ? end : Math.min(end, around.outerStringEnd(start));
    }

    private int closingBracket() {
        int depth = 0;
        for (int at = start; at < text.to; at++) {
            if (cutsBrackets(at)) {
                return at;
            }
            int character = text.at(at);
            depth += character == '{' || character == '[' ? 1 : character == '}' || character == ']' ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
            if (isQuote(character) && text.at(at - 1) != '\\') {
                int close = around.closingQuote(at);
                at = text.at(close) == character && !around.leavesOuterString(at, close) ? close : close - 1;
            }
        }
        return text.to;
    }

    /** Whether the string that holds the key ends here, before the value's brackets have closed. */
    private boolean cutsBrackets(int at) {
        return around.leavesOuterString(keyQuote >= 0 ? keyQuote : start, at)
                || (keyQuote < 0 && text.at(at) == '"' && text.at(at - 1) != '\\' && around.closesOuterString(at));
    }

    /** A word that leaves a parenthesis open, as {@code Some("a b")} does, goes on to where that closes or is cut. */
    private int wrappedEnd(int wordEnd) {
        int depth = Bytes.count(text.bytes, start, wordEnd, '(') - Bytes.count(text.bytes, start, wordEnd, ')');
        int limit = Math.min(text.to, wordEnd + FARTHEST_LOOK);
        for (int at = wordEnd;
                depth > 0 && depth <= DEEPEST_WRAPPING && at < limit && text.at(at) != around.delimiter;
                at++) {
            if (text.at(at) == '"') {
                if (",}]".indexOf(text.at(at + 1)) >= 0 || at + 1 == text.to || around.closesOuterString(at)) {
                    break;
                }
                int close = around.nextQuoteOfLevel(at);
                if (close == text.to || around.backslashesBefore(close) < around.backslashesBefore(at)) {
                    return close - around.backslashesBefore(close);
                }
                at = close;
            }
            depth += text.at(at) == '(' ? 1 : text.at(at) == ')' ? -1 : 0;
            if (depth == 0) {
                return around.wordEnd(at + 1);
            }
        }
        return wordEnd;
    }

    private int scalarEnd() {
        int at = start;
        while (at < text.to && ",}]) \t\n\"".indexOf(text.at(at)) < 0) {
            at++;
        }
        return at;
    }
}
