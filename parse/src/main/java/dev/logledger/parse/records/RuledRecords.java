package dev.logledger.parse.records;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.chunks.Boundaries;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.formats.line.FileHeader;
import dev.logledger.parse.records.RecordStart.Answer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Assembles records by a user's rule alone, ignoring envelopes, headers and stack traces. */
public final class RuledRecords implements Boundaries {
    private static final String OVERFLOWING =
            new ParserState(FileHeader.NONE, Set.of(ParserState.ENTRY), "").toString();

    private final @Nullable RecordStart rule;
    private final Charset encoding;
    private final int maxBytes;

    /** @param rule null if each line is a record */
    public RuledRecords(@Nullable RecordStart rule, Charset encoding, int maxBytes) {
        this.rule = rule;
        this.encoding = encoding;
        this.maxBytes = maxBytes;
    }

    @Override
    public void restart(String parserState) {}

    @Override
    public boolean startsRecord(byte[] bytes, int from, int to) {
        return answer(bytes, from, to) != Answer.CONTINUES;
    }

    @Override
    public boolean isOpen() {
        return rule != null;
    }

    @Override
    public String parserState(boolean insideRecord) {
        return insideRecord ? OVERFLOWING : "";
    }

    /** Blank lines join a record only if a continuation follows. Lines before the first start form a record too. */
    public void assemble(Chunk chunk, Consumer<AssembledRecord> receiver) {
        Lines lines = new Lines(chunk);
        boolean overflowing = chunk.start().parserState().equals(OVERFLOWING);
        AssembledRecord current = null;
        List<AssembledRecord> blanks = new ArrayList<>();
        while (lines.advance()) {
            AssembledRecord record = new AssembledRecord().start(lines, null);
            if (record.isErased) {
                flush(current, blanks, receiver);
                receiver.accept(record);
                current = null;
                continue;
            }
            Answer answer = answer(lines.bytes(), lines.start(), lines.end());
            if (answer == Answer.CONTINUES && LineRole.isBlank(lines.bytes(), lines.start(), lines.end())) {
                blanks.add(record);
            } else if (answer == Answer.CONTINUES && current != null) {
                blanks.forEach(current::addContinuation);
                blanks.clear();
                current.addContinuation(record);
                current.checkSize(maxBytes);
            } else {
                flush(current, blanks, receiver);
                record.checkSize(maxBytes);
                if (chunk.endsInsideLongLine() || (overflowing && answer == Answer.CONTINUES)) {
                    record.markTooLong(maxBytes);
                }
                record.failure =
                        answer == Answer.UNDECIDED ? requireNonNull(rule).whyUndecided() : null;
                current = record;
                overflowing = false;
            }
        }
        flush(current, blanks, receiver);
    }

    private static void flush(
            @Nullable AssembledRecord record, List<AssembledRecord> blanks, Consumer<AssembledRecord> receiver) {
        if (record != null) {
            receiver.accept(record);
        }
        blanks.forEach(receiver);
        blanks.clear();
    }

    private Answer answer(byte[] bytes, int from, int to) {
        if (rule == null || to - from > maxBytes) {
            return Answer.STARTS;
        }
        return LineRole.isBlank(bytes, from, to)
                ? Answer.CONTINUES
                : rule.test(new String(bytes, from, to - from, encoding));
    }
}
