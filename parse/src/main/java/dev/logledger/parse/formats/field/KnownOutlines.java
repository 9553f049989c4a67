package dev.logledger.parse.formats.field;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Literal;
import dev.logledger.parse.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON line quickly if it differs from an earlier line only in its scalars. The keys and punctuation between those were
 * checked by Jackson in the earlier line, so here they are only compared. They are kept in a tree, since the lines of a log
 * mostly start alike. Whatever is unusual is left to Jackson. Not thread-safe.
 */
final class KnownOutlines {

    private static final int MOST_STEPS = 5000;
    private static final int MOST_BRANCHES = 24;
    private static final int MOST_SCALARS = 250;
    private static final int MOST_BYTES_BETWEEN_SCALARS = 500;
    /** Learning reads a line again, so after these outlines it is done for only one unknown line in so many. */
    private static final int LEARNT_AT_ONCE = 64;

    /** The text before a scalar, or after the last. */
    private static final class Step {
        final Literal text;
        Step[] next = {};
        /** Set where a line ends. */
        @Nullable
        Outline outline;

        Step(byte[] text) {
            this.text = new Literal(text);
        }
    }

    /** A position in a line, as an offset in the text of one of its steps. */
    private record Place(int step, int offset) {}

    private record Member(String name, int startStep, int startOffset, int endStep, int endOffset) {
        Member(String name, Place start, Place end) {
            this(name, start.step, start.offset, end.step, end.offset);
        }
    }

    /** A line's top-level members. Its identity stands for their names. */
    private static final class Outline {
        final Member[] members;

        Outline(List<Member> members) {
            this.members = members.toArray(Member[]::new);
        }
    }

    private final JsonScalars scalars = new JsonScalars();
    /** Where each step of the current line starts. */
    private final int[] starts = new int[MOST_SCALARS + 1];
    /** For each scalar of the current line that has escapes, its decoded text. */
    private final byte[] @Nullable [] decoded = new byte[MOST_SCALARS][];

    private Step root = new Step(new byte[0]);
    private int steps;
    private long unknownLines;

    /** Fills the pairs, or returns false if the text must be read in full. */
    boolean read(byte[] bytes, int from, int to, Pairs into) {
        Step step = root;
        for (int at = from, depth = 0; ; depth++) {
            starts[depth] = at;
            Step taken = null;
            for (Step branch : step.next) {
                if (!branch.text.isAt(bytes, at, to)) {
                    continue;
                }
                int start = at + branch.text.length();
                if (branch.outline != null && start == to) {
                    fill(branch.outline, bytes, into);
                    return true;
                }
                int end = branch.next.length == 0 ? -1 : scalars.endOf(bytes, start, to);
                if (end >= 0) {
                    decoded[depth] = scalars.decoded();
                    taken = branch;
                    at = end;
                    break;
                }
            }
            if (taken == null) {
                return false;
            }
            step = taken;
        }
    }

    /** @param bytes in the range, one object that is strictly JSON */
    void learn(byte[] bytes, int from, int to) throws IOException {
        if (++unknownLines > LEARNT_AT_ONCE && unknownLines % LEARNT_AT_ONCE != 0) {
            return;
        }
        if (steps > MOST_STEPS) {
            root = new Step(new byte[0]);
            steps = 0;
        }
        List<byte[]> texts = new ArrayList<>();
        List<Member> members = new ArrayList<>();
        try (JsonParser json = Json.parser(bytes, from, to)) {
            int done = 0;
            Place start = new Place(0, 0);
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                int at = (int) json.currentTokenLocation().getByteOffset();
                int depth = json.getParsingContext().getNestingDepth() - (token.isStructStart() ? 1 : 0);
                start = depth == 1 && !token.isStructEnd() ? new Place(texts.size(), at - done) : start;
                if (token.isScalarValue()) {
                    texts.add(Arrays.copyOfRange(bytes, from + done, from + at));
                    done = endOfScalar(json, at);
                }
                if (depth == 1 && (token.isScalarValue() || token.isStructEnd())) {
                    int end = token.isStructEnd() ? at + 1 - done : 0;
                    members.add(new Member(json.currentName(), start, new Place(texts.size(), end)));
                }
            }
            texts.add(Arrays.copyOfRange(bytes, from + done, to));
        }
        add(texts, new Outline(members));
    }

    private static int endOfScalar(JsonParser json, int start) throws IOException {
        json.finishToken();
        return json.currentToken() == JsonToken.VALUE_STRING
                ? (int) json.currentLocation().getByteOffset()
                : start + json.getTextLength();
    }

    private void add(List<byte[]> texts, Outline outline) {
        if (texts.size() > MOST_SCALARS || texts.stream().anyMatch(text -> text.length > MOST_BYTES_BETWEEN_SCALARS)) {
            return;
        }
        Step step = root;
        for (byte[] text : texts) {
            Step next = Stream.of(step.next)
                    .filter(branch -> branch.text.length() == text.length && branch.text.isAt(text, 0, text.length))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                if (step.next.length == MOST_BRANCHES) {
                    return;
                }
                next = new Step(text);
                step.next = Arrays.copyOf(step.next, step.next.length + 1);
                step.next[step.next.length - 1] = next;
                steps++;
            }
            step = next;
        }
        step.outline = step.outline == null ? outline : step.outline;
    }

    private void fill(Outline outline, byte[] bytes, Pairs into) {
        into.clear();
        for (Member member : outline.members) {
            int start = starts[member.startStep] + member.startOffset;
            int end = starts[member.endStep] + member.endOffset;
            byte first = bytes[start];
            if (first != '"') {
                into.add(member.name, bytes, start, end, start).kind =
                        first == '-' || Bytes.isDigit(first) ? Pairs.Kind.NUMBER : Pairs.Kind.JSON;
            } else if (decoded[member.startStep] == null) {
                into.add(member.name, bytes, start + 1, end - 1, start).isPlainJsonString = true;
            } else {
                into.add(member.name, requireNonNull(decoded[member.startStep]), start);
            }
        }
        into.setNamesKey(outline);
    }
}
