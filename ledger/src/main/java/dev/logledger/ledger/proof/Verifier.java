package dev.logledger.ledger.proof;

import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.query.Audit;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Checks that the database holds its sources' lines, all of them and nothing else. */
public final class Verifier {
    /** The sample size that checks every row. */
    public static final int ALL_ROWS = Integer.MAX_VALUE;

    private final Ledger ledger;

    public Verifier(Ledger ledger) {
        this.ledger = ledger;
    }

    /** @param checked called for each source, with the SHA-256 of its bytes if they are all available */
    public Verdicts verify(int sampleSize, BiConsumer<Source, Optional<String>> checked) {
        Verdicts verdicts = new Verdicts();
        TableChecks tables = new TableChecks(ledger, verdicts);
        NavigableSet<Long> sample = sample(sampleSize);
        for (Source source : ledger.sources.all()) {
            List<Block> blocks = ledger.blocks.of(source.id());
            tables.check(source, blocks);
            checked.accept(source, new ByteChecks(ledger, source, verdicts, sample).check(blocks));
        }
        tables.checkLeftovers();
        return verdicts;
    }

    static String describeRow(long id, long lineNo, Source source) {
        return "row " + id + ", line " + lineNo + " of " + source.describe() + ",";
    }

    /** Returns the ids of a uniform random sample of rows, or null if the sample would cover every row. */
    private @Nullable NavigableSet<Long> sample(int size) {
        Audit audit = new Audit(ledger);
        long rows = size == ALL_ROWS ? 0 : audit.allRows();
        if (size >= rows) {
            return null;
        }
        NavigableSet<Long> ids = new TreeSet<>();
        long id = 0;
        long previous = -1;
        for (long rank :
                new Random().longs(0, rows).distinct().limit(size).sorted().toArray()) {
            id = audit.idAfter(id, rank - previous - 1);
            previous = rank;
            ids.add(id);
        }
        return ids;
    }
}
