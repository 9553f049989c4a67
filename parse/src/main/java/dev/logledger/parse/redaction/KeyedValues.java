package dev.logledger.parse.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.WordSet;
import dev.logledger.parse.chunks.Edits;
import java.util.List;
import java.util.Locale;

/** Replaces the values of named keys: in queries, JSON, logfmt, headers and prose. The text around them stays valid. */
final class KeyedValues {
    private static final byte[] REPLACEMENT = Bytes.of(Redaction.REPLACEMENT);
    private static final int MOST_BLANKS = 3;

    /** Bounds the time that is spent on looking back from each key of a long line. */
    private static final int FARTHEST_LOOK = 4096;

    /** After these, a header's value is the next word too. */
    private static final WordSet SCHEMES = new WordSet(List.of("bearer", "basic", "digest", "token", "negotiate"));

    private static final byte[] NULL = Bytes.of("null");

    private final List<byte[]> names;

    /** The bytes that can stand right before the separator after a name. */
    private final boolean[] lastBytes = Bytes.tableOf(" \"']");

    /** What parts the values of a line of this source, besides blanks and bars. */
    private final int delimiter;

    /** @param delimiter a CSV file's, or -1 */
    KeyedValues(List<String> names, int delimiter) {
        this.names = names.stream().map(Bytes::of).toList();
        this.delimiter = delimiter;
        this.names.forEach(name -> lastBytes[name[name.length - 1] & 0xff] = true);
    }

    void redact(Layer text, byte[] chunk, Edits edits) {
        redactAfter('=', text, chunk, edits);
        redactAfter(':', text, chunk, edits);
    }

    private void redactAfter(char separator, Layer text, byte[] chunk, Edits edits) {
        for (int at = Bytes.indexOf(text.bytes, text.from, text.to, separator); at < text.to; ) {
            int next = at > text.from && lastBytes[lower(text.bytes[at - 1] & 0xff)]
                    ? redactAt(at, text, chunk, edits)
                    : at;
            at = Bytes.indexOf(text.bytes, Math.max(next, at + 1), text.to, separator);
        }
    }

    /** Replaces the value after a separator if its key has one of the names, and returns where to go on. */
    private int redactAt(int at, Layer text, byte[] chunk, Edits edits) {
        int keyEnd = at;
        while (at - keyEnd < MOST_BLANKS && text.at(keyEnd - 1) == ' ') {
            keyEnd--;
        }
        int quote = isQuote(text.at(keyEnd - 1)) ? --keyEnd : -1;
        keyEnd = withoutBrackets(text, keyEnd);
        int keyStart = keyEnd > text.from && lastBytes[lower(text.at(keyEnd - 1))] ? nameStart(text, keyEnd) : -1;
        return keyStart < 0 ? at : new Value(text, keyStart, quote, at).redact(chunk, edits);
    }

    /** Returns where the name ends in a key such as {@code user[password]}, {@code token[]} or {@code token[0]}. */
    private static int withoutBrackets(Layer text, int keyEnd) {
        if (text.at(keyEnd - 1) != ']') {
            return keyEnd;
        }
        int index = keyEnd - 1;
        while (Bytes.isDigit(text.at(index - 1))) {
            index--;
        }
        return text.at(index - 1) != '[' ? keyEnd - 1 : text.at(index - 2) == ']' ? index - 2 : index - 1;
    }

    /** Returns the start of the name that ends here as a whole word, or -1. */
    private int nameStart(Layer text, int end) {
        for (byte[] name : names) {
            int start = end - name.length;
            int same = 0;
            while (same < name.length && lower(text.at(start + same)) == (name[same] & 0xff)) {
                same++;
            }
            int before = text.at(start - 1) == '-' && !isWordPart(text.at(start - 2)) ? ' ' : text.at(start - 1);
            if (same == name.length && !isWordPart(before) && before != '-') {
                return start;
            }
        }
        return -1;
    }

    /** The name may be the last part of a parameter's, as in {@code ?user.password} or {@code &user[password]}. */
    private static boolean isParameter(Layer text, int keyStart) {
        int at = keyStart - 1;
        while (isWordPart(text.at(at)) || ".[]-".indexOf(text.at(at)) >= 0) {
            at--;
        }
        return text.at(at) == '?' || text.at(at) == '&';
    }

    private static int lower(int character) {
        return character >= 'A' && character <= 'Z' ? character | 0x20 : character;
    }

    private static boolean isWordPart(int character) {
        return Bytes.isLetter(character) || Bytes.isDigit(character) || character == '_';
    }

    private static boolean isQuote(int character) {
        return character == '"' || character == '\'';
    }

    /** The value after one key. */
    private final class Value {
        private final Layer text;
        private final int keyStart;

        /** The position of the quote that closes the key, or -1. */
        private final int keyQuote;

        private final int separator;
        private final boolean inQuery;
        private int start;

        Value(Layer text, int keyStart, int keyQuote, int separator) {
            this.text = text;
            this.keyStart = keyStart;
            this.keyQuote = keyQuote;
            this.separator = separator;
            inQuery = text.at(separator) == '=' && isParameter(text, keyStart);
            start = separator + (text.at(separator) == '=' && text.at(separator + 1) == '>' ? 2 : 1);
            // In logfmt, a blank right after the sign means that the value is empty.
            if (text.at(separator) == ':' || text.at(separator - 1) == ' ' || start > separator + 1) {
                start = Bytes.skip(text.bytes, start, text.to, ' ');
            }
        }

        /** Returns where the value ends. */
        int redact(byte[] chunk, Edits edits) {
            int first = text.at(start);
            boolean isNoKey =
                    text.at(separator) == ':' && (first == ':' || (first == '/' && text.at(start + 1) == '/'));
            if (first < 0 || isNoKey || !text.reveals(keyStart - 1, start + 1)) {
                return start;
            }
            if (isQuote(first) && !inQuery && (keyQuote >= 0 || !closesOuterString(start))) {
                return replace(start + 1, quotedEnd(), REPLACEMENT, edits);
            }
            if (keyQuote < 0) {
                return replace(
                        start,
                        inQuery
                                ? bareEnd()
                                : first == '{' || first == '[' ? wordEnd(closingBracket()) : wrappedEnd(bareEnd()),
                        REPLACEMENT,
                        edits);
            }
            return redactJsonValue(first, chunk, edits);
        }

        /** The replacement of a number or an object must be a string, with its quotes escaped like the key's. */
        private int redactJsonValue(int first, byte[] chunk, Edits edits) {
            String quote = new String(text.spelling(keyQuote, chunk), ISO_8859_1);
            return Bytes.startsWith(text.bytes, start, text.to, NULL)
                    ? start
                    : replace(
                            start,
                            first == '{' || first == '[' ? closingBracket() : scalarEnd(),
                            Bytes.of(quote + Redaction.REPLACEMENT + quote),
                            edits);
        }

        private int replace(int from, int to, byte[] replacement, Edits edits) {
            if (to > from) {
                text.replace(from, to, replacement, edits);
            }
            return to;
        }

        /** Whether this quote ends a string in which the key stands, as in {@code "no token=" 200}. */
        private boolean closesOuterString(int quote) {
            if (quote + 1 < text.to && " \t,}]".indexOf(text.at(quote + 1)) < 0) {
                return false;
            }
            boolean isInString = false;
            for (int at = Math.max(text.from, keyStart - FARTHEST_LOOK); at < keyStart; at++) {
                isInString ^= text.at(at) == text.at(quote)
                        && text.at(at - 1) != '\\'
                        && text.wasEscaped(at) == text.wasEscaped(quote);
            }
            return isInString;
        }

        /** An apostrophe that nothing closes must not take the rest of the line with it. */
        private int quotedEnd() {
            int end = closingQuote(start);
            return end < text.to || text.at(start) == '"' ? end : Math.min(end, outerStringEnd(start));
        }

        private int outerStringEnd(int from) {
            int at = Bytes.indexOf(text.bytes, from, text.to, '"');
            while (at < text.to && (text.at(at - 1) == '\\' || !closesOuterString(at))) {
                at = at - from > FARTHEST_LOOK ? text.to : Bytes.indexOf(text.bytes, at + 1, text.to, '"');
            }
            return at;
        }

        /** Returns the end of a quoted value. One that was cut ends with the line, or with the string that holds it. */
        private int closingQuote(int opening) {
            int at = opening + 1;
            while (at < text.to && text.at(at) != text.at(opening) && !leavesOuterString(opening, at)) {
                at += text.at(at) == '\\' && !leavesOuterString(opening, Math.min(at + 1, text.to - 1)) ? 2 : 1;
            }
            return Math.min(at, text.to);
        }

        private boolean leavesOuterString(int inner, int at) {
            return text.wasEscaped(inner) && (text.at(at) == '\n' || (text.at(at) == '"' && !text.wasEscaped(at)));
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
                    int close = closingQuote(at);
                    at = text.at(close) == character && !leavesOuterString(at, close) ? close : close - 1;
                }
            }
            return text.to;
        }

        /** Whether the string that holds the key ends here, before the value's brackets have closed. */
        private boolean cutsBrackets(int at) {
            return leavesOuterString(keyQuote >= 0 ? keyQuote : start, at)
                    || (keyQuote < 0 && text.at(at) == '"' && text.at(at - 1) != '\\' && closesOuterString(at));
        }

        /** A word that leaves a parenthesis open, as {@code Some("a b")} does, goes on to where that closes or is cut. */
        private int wrappedEnd(int wordEnd) {
            int depth = Bytes.count(text.bytes, start, wordEnd, '(') - Bytes.count(text.bytes, start, wordEnd, ')');
            int limit = Math.min(text.to, wordEnd + FARTHEST_LOOK);
            for (int at = wordEnd; depth > 0 && at < limit && text.at(at) != delimiter; at++) {
                if (text.at(at) == '"') {
                    if (",}]".indexOf(text.at(at + 1)) >= 0 || at + 1 == text.to || closesOuterString(at)) {
                        break;
                    }
                    int close = nextQuoteOfLevel(at);
                    if (close == text.to || backslashesBefore(close) < backslashesBefore(at)) {
                        return close - backslashesBefore(close);
                    }
                    at = close;
                }
                depth += text.at(at) == '(' ? 1 : text.at(at) == ')' ? -1 : 0;
                if (depth == 0) {
                    return wordEnd(at + 1);
                }
            }
            return wordEnd;
        }

        /** Passes over the quotes that are escaped more often than this one, as they are text within its string. */
        private int nextQuoteOfLevel(int opening) {
            int at = opening;
            do {
                at = Bytes.indexOf(text.bytes, at + 1, text.to, '"');
            } while (at < text.to && backslashesBefore(at) > backslashesBefore(opening));
            return at;
        }

        private int backslashesBefore(int at) {
            int count = 0;
            while (text.at(at - count - 1) == '\\') {
                count++;
            }
            return count;
        }

        private int scalarEnd() {
            int at = start;
            while (at < text.to && ",}] \t\n\"".indexOf(text.at(at)) < 0) {
                at++;
            }
            return at;
        }

        private int bareEnd() {
            int end = wordEnd(start);
            if (text.at(separator) != ':') {
                return inQuery ? end : afterScheme(end);
            }
            boolean isLabel = start == separator + 1
                    && (text.at(keyStart - 1) == '\t'
                            || (keyStart == text.from && Bytes.indexOf(text.bytes, start, text.to, '\t') < text.to));
            if (isLabel
                    || new String(text.bytes, keyStart, separator - keyStart, ISO_8859_1)
                            .toLowerCase(Locale.ROOT)
                            .endsWith("cookie")) {
                while (end < text.to && !endsField(end)) {
                    end += text.at(end) == '\\' ? Unescaping.BACKSLASH.lengthAt(text, end) : 1;
                }
                return end;
            }
            return afterScheme(end);
        }

        private int afterScheme(int end) {
            return text.at(end) == ' ' && SCHEMES.find(text.bytes, start, end) != null && !startsPair(end + 1)
                    ? wordEnd(end + 1)
                    : end;
        }

        private int wordEnd(int from) {
            int at = from;
            while (at < text.to && !endsWord(at)) {
                at += text.at(at) == '\\' ? Unescaping.BACKSLASH.lengthAt(text, at) : 1;
            }
            return at;
        }

        /** Returns the character at a position, which may be written as an escape. */
        private int characterAt(int at) {
            int length = text.at(at) == '\\' ? Unescaping.BACKSLASH.lengthAt(text, at) : 1;
            return length == 1 ? text.at(at) : Unescaping.BACKSLASH.valueAt(text, at, length);
        }

        private boolean endsField(int at) {
            int character = characterAt(at);
            return character == '\t'
                    || character == '\n'
                    || character == '\r'
                    || (character == '"' && (text.at(at) == '"' || text.at(at + 1) != 'x' || !inQuery));
        }

        /** Punctuation may be part of a secret, so it ends one only where something else clearly starts. */
        private boolean endsWord(int at) {
            int character = characterAt(at);
            if (endsField(at) || character == ' ' || character == delimiter) {
                return true;
            }
            if (character == '|') {
                return barsPartValues() || (!inQuery && startsPair(at + 1));
            }
            if (character == '&' || character == '#') {
                return inQuery || startsPair(at + 1);
            }
            return ";,)]}'".indexOf(character) >= 0
                    && (at + 1 == text.to
                            || " \t\",)]}".indexOf(text.at(at + 1)) >= 0
                            || ((!inQuery || character == ';') && startsPair(at + 1)));
        }

        /** Some tokens have a bar in them, so it ends a value only in a line that has one before any quote or query. */
        private boolean barsPartValues() {
            int at = text.from;
            while (at < Math.min(keyStart, text.from + FARTHEST_LOOK) && "|\"?".indexOf(text.at(at)) < 0) {
                at++;
            }
            return text.at(at) == '|';
        }

        private boolean startsPair(int from) {
            int at = from;
            while (at < from + 64 && isWordPart(text.at(at))) {
                at++;
            }
            return at > from && text.at(at) == '=' && text.at(at + 1) != '=' && text.at(at + 1) > ' ';
        }
    }
}
