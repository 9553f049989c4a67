package dev.logledger.ledger.erase;

import dev.logledger.ledger.migrate.Migrations;
import dev.logledger.ledger.source.SourceBytes;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.account.Block;
import dev.logledger.ledger.store.account.PrunedLines;
import dev.logledger.ledger.store.account.Source;
import dev.logledger.ledger.store.account.StoredRecord;
import dev.logledger.ledger.store.csv.RejectsCsv;
import dev.logledger.ledger.store.key.DigestKey;
import dev.logledger.ledger.store.rows.RowAudit;
import dev.logledger.ledger.write.BlockErasure;
import dev.logledger.ledger.write.DiskScrubber;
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
import java.util.Map;
import java.util.stream.Collectors;

/** Erases the lines that meet some criteria, and whole sources, from every table and file. They stay counted. */
public final class Eraser {
    /** Transactions are capped because their changes go through the WAL, which needs disk space. */
    private static final int BLOCKS_PER_TRANSACTION = 64;

    private static final int SAMPLES = 3;

    /** Selects every line of a source, whatever its time. */
    private static final PrunedLines EVERY_LINE = new PrunedLines(Long.MAX_VALUE, 1, Long.MAX_VALUE);

    /** What goes, or went, from one source. */
    public record SourceCounts(Source source, long rows, long rejects, long lines) {}

    private final Criteria criteria;
    private final List<Long> sourceIds;
    private final WriteListener listener;
    private final Decompressor decompressor = new Decompressor();
    private ReasonCounts reasonCounts = new ReasonCounts(0);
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
    public List<SourceCounts> preview(Path database) throws IOException {
        reasonCounts = new ReasonCounts(SAMPLES);
        List<SourceCounts> found = new ArrayList<>();
        try (Ledger ledger = Ledger.openForReading(database);
                OrderedWorkers workers = new OrderedWorkers()) {
            CandidateRows candidates = new CandidateRows(ledger, criteria);
            for (Source source : sourcesToSearch(ledger)) {
                found.add(
                        sourceIds.contains(source.id())
                                ? countWhole(ledger, source)
                                : count(
                                        source,
                                        new RecordSearch(ledger, source, criteria, candidates, workers, decompressor)
                                                .run(reasonCounts)));
            }
        }
        return found.stream().filter(each -> each.lines > 0).toList();
    }

    /** Erases block by block, so that a run that is killed leaves a whole database, and the next one finishes it. */
    public List<SourceCounts> erase(Path database) {
        Ledger.requireExisting(database);
        reasonCounts = new ReasonCounts(0);
        List<SourceCounts> found = new ArrayList<>();
        try (Ledger ledger = Migrations.openCurrent(database, listener);
                OrderedWorkers workers = new OrderedWorkers()) {
            Transactions transactions =
                    new Transactions(ledger, "erase", Transactions.Policy.WHOLE_TURNS, new Tally(), listener);
            transactions.lastTurn(() -> {
                List<Source> sources = sourcesToSearch(ledger);
                DigestKey key = ledger.privacy.key.require();
                transactions.commit();
                try (Ledger snapshot = Ledger.openForReading(database)) {
                    CandidateRows candidates = new CandidateRows(snapshot, criteria);
                    for (Source source : sources) {
                        found.add(
                                sourceIds.contains(source.id())
                                        ? eraseWhole(ledger, source, key, transactions)
                                        : eraseMatches(snapshot, source, candidates, key, workers, transactions));
                    }
                }
            });
            DiskScrubber.scrubAll(ledger, listener);
            RejectsCsv.missing(ledger)
                    .forEach(
                            file -> listener.note(
                                    "The rejects were once written to " + file
                                            + ", which is gone. If it was moved or copied, it may still have erased lines; delete it."));
        }
        return found.stream().filter(each -> each.lines > 0).toList();
    }

    /** Returns the reasons of the last preview or erasure. Only a preview has samples. */
    public List<ReasonCounts.Count> reasons() {
        return reasonCounts.counts();
    }

    private List<Source> sourcesToSearch(Ledger ledger) {
        List<Source> named = sourceIds.stream()
                .distinct()
                .flatMap(id -> ledger.account.sources.allOrOne(id).stream())
                .toList();
        for (Source source : named) {
            ledger.account.blocks.overlapsOf(source.id()).stream()
                    .map(Block::sourceId)
                    .distinct()
                    .forEach(other -> listener.note("Source " + other + " shares lines with source " + source.id()
                            + ", which has their only rows; they go too."));
        }
        if (criteria.hasAddresses() && ledger.privacy.redaction().anonymizesIp()) {

            listener.note("This database masks addresses, so a whole one is found only in lines from before that.");
        }
        return criteria.isEmpty() ? named : ledger.account.sources.all();
    }

    private SourceCounts eraseMatches(
            Ledger snapshot,
            Source source,
            CandidateRows candidates,
            DigestKey key,
            OrderedWorkers workers,
            Transactions transactions)
            throws IOException {
        List<Match> matches =
                new RecordSearch(snapshot, source, criteria, candidates, workers, decompressor).run(reasonCounts);
        Iterator<Match> rest = matches.iterator();
        BufferPool scratch = new BufferPool();
        try (SourceBytes bytes = new SourceBytes(snapshot, source)) {
            workers.<BlockErasure>run(
                    () -> rest.hasNext()
                            ? new ErasureJob(rest.next(), snapshot, bytes, key, scratch, decompressor)
                            : null,
                    erasure -> {
                        transactions.writer().privacy.erase(erasure);
                        endStep(erasure.block(), transactions);
                    });
        }
        return count(source, matches);
    }

    private SourceCounts eraseWhole(Ledger ledger, Source source, DigestKey key, Transactions transactions) {
        SourceCounts found = countWhole(ledger, source);
        boolean hasOtherCopy = SecondCopies.hasOtherCopy(ledger, source);
        transactions.writer().sources.markErased(source, hasOtherCopy);
        try (SourceBytes bytes = new SourceBytes(ledger, source)) {
            for (Block block : ledger.account.blocks.of(source.id())) {
                if (!block.isOverlap() && !block.counts().isErased()) {
                    if (!hasOtherCopy) {
                        transactions.writer().sources.addErasedPrints(LinePrints.of(block, ledger, bytes, key));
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
            transactions.repack();
            transactions.commit();
            uncommittedBlocks = 0;
        }
    }

    private static SourceCounts count(Source source, List<Match> matches) {
        Map<Boolean, Long> byIsRow = matches.stream()
                .flatMap(match -> match.records().keySet().stream())
                .filter(record -> !record.isDeleted())
                .collect(Collectors.partitioningBy(StoredRecord::isRow, Collectors.counting()));
        return new SourceCounts(
                source,
                byIsRow.getOrDefault(true, 0L),
                byIsRow.getOrDefault(false, 0L),
                matches.stream().mapToLong(match -> match.lines.cardinality()).sum());
    }

    private static SourceCounts countWhole(Ledger ledger, Source source) {
        RowAudit audit = ledger.rows.audit();
        List<Block> blocks = ledger.account.blocks.of(source.id()).stream()
                .filter(block -> !block.isOverlap() && !block.counts().isErased())
                .toList();
        return new SourceCounts(
                source,
                blocks.stream()
                        .mapToLong(block ->
                                audit.survey(block, RowAudit.TimeLimits.NONE).rows())
                        .sum(),
                blocks.stream()
                        .mapToLong(
                                block -> ledger.account.rejects.records(block).size())
                        .sum(),
                blocks.stream().mapToLong(block -> block.extent().lineCount()).sum());
    }
}
