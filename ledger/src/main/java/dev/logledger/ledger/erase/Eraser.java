package dev.logledger.ledger.erase;

import dev.logledger.ledger.migrate.Migrations;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Block;
import dev.logledger.ledger.store.DigestKey;
import dev.logledger.ledger.store.Format1;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PrunedLines;
import dev.logledger.ledger.store.RejectsCsv;
import dev.logledger.ledger.store.Source;
import dev.logledger.ledger.store.StoredRecord;
import dev.logledger.ledger.store.query.Audit;
import dev.logledger.ledger.write.BlockErasure;
import dev.logledger.ledger.write.Traces;
import dev.logledger.ledger.write.Transactions;
import dev.logledger.ledger.write.WriteListener;
import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.OrderedWorkers;
import dev.logledger.parse.row.Tally;
import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Erases the lines that meet some criteria, and whole sources, from every table and file. They stay counted. */
public final class Eraser {
    /** Transactions are capped because their changes go through the WAL, which needs disk space. */
    private static final int BLOCKS_PER_TRANSACTION = 64;

    private static final int SAMPLES = 3;

    /** Selects every line of a source, whatever its time. */
    private static final PrunedLines EVERY_LINE = new PrunedLines(Long.MAX_VALUE, 1, Long.MAX_VALUE);

    /** What goes, or went, from one source. */
    public record Found(Source source, long rows, long rejects, long lines) {}

    private final Criteria criteria;
    private final List<Long> sourceIds;
    private final WriteListener listener;
    private final Unpacker unpacker = new Unpacker();
    private Evidence evidence = new Evidence(0);
    private int uncommittedBlocks;

    public Eraser(Criteria criteria, List<Long> sourceIds, WriteListener listener) {
        if (criteria.isEmpty() && sourceIds.isEmpty()) {
            throw new LogledgerException("Say what to erase, with --ip, --user, --text or --source.");
        }
        this.criteria = criteria;
        this.sourceIds = sourceIds;
        this.listener = listener;
    }

    /** Returns what {@link #erase} would remove. */
    public List<Found> preview(Path database) throws IOException {
        evidence = new Evidence(SAMPLES);
        List<Found> found = new ArrayList<>();
        try (Ledger ledger = Ledger.openForReading(database);
                OrderedWorkers workers = new OrderedWorkers()) {
            for (Source source : sourcesToSearch(ledger)) {
                found.add(
                        sourceIds.contains(source.id())
                                ? countWhole(ledger, source)
                                : count(
                                        source,
                                        new RecordSearch(ledger, source, criteria, workers, unpacker).run(evidence)));
            }
        }
        return found.stream().filter(each -> each.lines > 0).toList();
    }

    /** Erases block by block, so that a run that is killed leaves a whole database, and the next one finishes it. */
    public List<Found> erase(Path database) {
        Ledger.requireExisting(database);
        evidence = new Evidence(0);
        List<Found> found = new ArrayList<>();
        try (Ledger ledger = Migrations.openCurrent(database, listener);
                OrderedWorkers workers = new OrderedWorkers()) {
            Transactions transactions =
                    new Transactions(ledger, "erase", Transactions.Policy.WHOLE_TURNS, new Tally(), listener);
            transactions.lastTurn(() -> {
                List<Source> sources = sourcesToSearch(ledger);
                DigestKey key = ledger.key.require();
                transactions.commit();
                try (Ledger snapshot = Ledger.openForReading(database)) {
                    for (Source source : sources) {
                        found.add(
                                sourceIds.contains(source.id())
                                        ? eraseWhole(ledger, source, key, transactions)
                                        : eraseMatches(snapshot, source, key, workers, transactions));
                    }
                }
            });
            Traces.remove(ledger, listener);
            RejectsCsv.missing(ledger)
                    .forEach(
                            file -> listener.note(
                                    "The rejects were once written to " + file
                                            + ", which is gone. If it was moved or copied, it may still have erased lines; delete it."));
        }
        return found.stream().filter(each -> each.lines > 0).toList();
    }

    /** Returns the reasons of the last preview or erasure. Only a preview has samples. */
    public List<Evidence.Count> reasons() {
        return evidence.counts();
    }

    private List<Source> sourcesToSearch(Ledger ledger) {
        List<Source> named = sourceIds.stream()
                .distinct()
                .flatMap(id -> ledger.sources.allOrOne(id).stream())
                .toList();
        for (Source source : named) {
            ledger.blocks.overlapsOf(source.id()).stream()
                    .map(Block::sourceId)
                    .distinct()
                    .forEach(other -> listener.note("Source " + other + " shares lines with source " + source.id()
                            + ", which has their only rows; they go too."));
        }
        if (criteria.hasAddresses()
                && ledger.format() != Format1.VERSION
                && ledger.privacy.redaction().anonymizesIp()) {
            listener.note("This database masks addresses, so a whole one is found only in lines from before that.");
        }
        return criteria.isEmpty() ? named : ledger.sources.all();
    }

    private Found eraseMatches(
            Ledger snapshot, Source source, DigestKey key, OrderedWorkers workers, Transactions transactions)
            throws IOException {
        List<RecordSearch.Match> matches =
                new RecordSearch(snapshot, source, criteria, workers, unpacker).run(evidence);
        Iterator<RecordSearch.Match> rest = matches.iterator();
        BufferPool scratch = new BufferPool();
        try (SourceBytes bytes = new SourceBytes(snapshot, source)) {
            workers.<BlockErasure>run(
                    () -> rest.hasNext() ? new ErasureJob(rest.next(), snapshot, bytes, key, scratch, unpacker) : null,
                    erasure -> {
                        transactions.writer().erase(erasure);
                        endStep(erasure.block(), transactions);
                    });
        }
        return count(source, matches);
    }

    private Found eraseWhole(Ledger ledger, Source source, DigestKey key, Transactions transactions) {
        Found found = countWhole(ledger, source);
        boolean hasOtherCopy = SecondCopies.hasOtherCopy(ledger, source);
        ledger.privacy.addErasedSource(source.id(), hasOtherCopy);
        try (SourceBytes bytes = new SourceBytes(ledger, source)) {
            for (Block block : ledger.blocks.of(source.id())) {
                if (!block.isOverlap() && !block.counts().isErased()) {
                    if (!hasOtherCopy) {
                        ledger.privacy.addPrints(LinePrints.of(block, ledger, bytes, key));
                    }
                    transactions.writer().prune(block, EVERY_LINE, null, Integer.MAX_VALUE);
                    endStep(block, transactions);
                }
            }
        }
        return found;
    }

    /** The parts of an overlong line go together, since a later part alone would not be found again. */
    private void endStep(Block block, Transactions transactions) {
        if (++uncommittedBlocks >= BLOCKS_PER_TRANSACTION
                && !block.extent().end().insideLongLine()) {
            transactions.commit();
            uncommittedBlocks = 0;
        }
    }

    private static Found count(Source source, List<RecordSearch.Match> matches) {
        List<StoredRecord> records = matches.stream()
                .flatMap(match -> match.records().keySet().stream())
                .toList();
        long rows = records.stream().filter(StoredRecord::isRow).count();
        return new Found(
                source,
                rows,
                records.size() - rows,
                matches.stream().mapToLong(match -> match.lines().cardinality()).sum());
    }

    private static Found countWhole(Ledger ledger, Source source) {
        Audit audit = new Audit(ledger);
        List<Block> blocks = ledger.blocks.of(source.id()).stream()
                .filter(block -> !block.isOverlap() && !block.counts().isErased())
                .toList();
        return new Found(
                source,
                blocks.stream()
                        .mapToLong(block -> block.rowIds().ranges().stream()
                                .mapToLong(range -> audit.rows(block, range).records())
                                .sum())
                        .sum(),
                blocks.stream()
                        .mapToLong(block -> audit.rejects(block).records())
                        .sum(),
                blocks.stream().mapToLong(block -> block.extent().lineCount()).sum());
    }
}
