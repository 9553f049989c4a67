package dev.logledger.parse.formats.directive;

import dev.logledger.parse.text.LogledgerException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Splits nginx configuration into statements, as nginx does: quotes, backslashes, comments and braces. */
final class NginxStatements {
    /**
     * @param line the statement's first line, counted from 1
     */
    record Statement(List<String> words, int line) {}

    private final String text;
    private int at;
    private int line = 1;

    private NginxStatements(String text) {
        this.text = text;
    }

    /**
     * Returns the statements lazily, since a map may have millions. Blocks are flattened, and the last statement may
     * lack its semicolon.
     */
    static Stream<Statement> read(String text) {
        return Stream.generate(new NginxStatements(text)::next)
                .takeWhile(statement -> !statement.words().isEmpty());
    }

    /** Returns the next statement, or one with no words at the end of the text. */
    private Statement next() {
        List<String> words = new ArrayList<>();
        int start = line;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == '#') {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            } else if (Character.isWhitespace(next) || ";{}".indexOf(next) >= 0) {
                take();
                if (!Character.isWhitespace(next) && !words.isEmpty()) {
                    break;
                }
            } else {
                start = words.isEmpty() ? line : start;
                words.add(next == '"' || next == '\'' ? quoted(take()) : bare());
            }
        }
        return new Statement(words, start);
    }

    private String quoted(char quote) {
        StringBuilder word = new StringBuilder();
        int opened = line;
        while (at < text.length() && text.charAt(at) != quote) {
            appendNext(word);
        }
        if (at == text.length()) {
            throw new LogledgerException(
                    "The " + quote + " on line " + opened + " is never closed; add the other one.");
        }
        take();
        return word.toString();
    }

    private String bare() {
        StringBuilder word = new StringBuilder();
        while (at < text.length()
                && !Character.isWhitespace(text.charAt(at))
                && text.charAt(at) != ';'
                && (text.charAt(at) != '{' || text.charAt(at - 1) == '$')) {
            appendNext(word);
        }
        return word.toString();
    }

    private void appendNext(StringBuilder word) {
        char next = take();
        int escape = next == '\\' && at < text.length() ? "\"'\\trn".indexOf(text.charAt(at)) : -1;
        word.append(escape < 0 ? next : "\"'\\\t\r\n".charAt(escape));
        at += escape < 0 ? 0 : 1;
    }

    private char take() {
        line += text.charAt(at) == '\n' ? 1 : 0;
        return text.charAt(at++);
    }
}
