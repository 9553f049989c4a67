package dev.logledger.parse.row;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accounts for lines: each is ok, bad, skipped or dropped. */
public final class Tally implements RecordSink, Serializable {
    private static final long serialVersionUID = 1;

    private static final int UNTIMED_KEPT = 20;
    private static final int LONGEST_KEPT = 4096;
    private static final List<Remark> REMARKS = List.of(Remark.values());

    private final HashMap<FormatId, long[]> formats = new HashMap<>();
    private final long[] kinds = new long[RejectKind.values().length];
    private final long[] remarks = new long[Remark.values().length];
    /** Alternating statuses and counts. A linear search is fast: there are few, and common ones tend to come first. */
    private long[] statuses = {};

    private final LinkedHashSet<ZoneId> assumedZones = new LinkedHashSet<>();
    private final LinkedHashSet<String> keysToDrop = new LinkedHashSet<>();
    private final HashSet<String> droppedKeys = new HashSet<>();
    private final HashMap<String, Long> redacted = new HashMap<>();
    /** The next row mostly has the format of the last. */
    private @Nullable FormatId lastFormat;

    private long[] countOfLastFormat = {};

    private long rows;
    private long ok;
    private long bad;
    private long skipped;
    private long dropped;
    private long untimed;
    private long blanked;
    private long blankedOfUnknownLayout;

    /** The first few lines of text that have no timestamp, from which a pattern may be worked out. */
    private final ArrayList<String> untimedLines = new ArrayList<>();

    @Override
    public void row(Row row, long end) {
        rows++;
        ok += row.integer(Column.LINE_COUNT);
        formatCount(row.format())[0]++;
        if (row.has(Column.STATUS)) {
            countStatus(row.integer(Column.STATUS), 1);
        }
        if (!row.has(Column.TIMESTAMP)) {
            countUntimed(row);
        }
        if (!row.keysToDrop().isEmpty()) {
            keysToDrop.addAll(row.keysToDrop());
            droppedKeys.addAll(row.droppedKeys());
        }
        if (row.hasRemarks()) {
            ZoneId zone = row.assumedZone();
            if (zone != null) {
                assumedZones.add(zone);
            }
            for (Remark remark : REMARKS) {
                remarks[remark.ordinal()] += row.has(remark) ? 1 : 0;
            }
        }
    }

    @Override
    public void reject(Reject reject, long end) {
        bad += reject.lineCount();
        kinds[reject.kind().ordinal()] += reject.lineCount();
        if (Reject.isBlanked(reject.raw())) {
            blanked++;
            blankedOfUnknownLayout +=
                    reject.kind() == RejectKind.FORMAT_DRIFT || reject.kind() == RejectKind.UNKNOWN ? 1 : 0;
        }
    }

    @Override
    public void redacted(String name, long end) {
        redacted.merge(name, 1L, Long::sum);
    }

    @Override
    public void skip(long end) {
        skipped++;
    }

    @Override
    public void drop(long lineNo, int lineCount, long end) {
        dropped += lineCount;
    }

    public void add(Tally other) {
        add(other, 1);
    }

    public void subtract(Tally other) {
        add(other, -1);
    }

    public long lines() {
        return ok + bad + skipped + dropped;
    }

    public long rows() {
        return rows;
    }

    public long ok() {
        return ok;
    }

    public long bad() {
        return bad;
    }

    public long skipped() {
        return skipped;
    }

    public long dropped() {
        return dropped;
    }

    /** The values that a name of {@code --redact} replaced. */
    public long redactedBy(String name) {
        return redacted.getOrDefault(name, 0L);
    }

    /** The rejected lines of which a redaction left nothing. */
    public long blanked() {
        return blanked;
    }

    /** The rows that have no timestamp. */
    public long untimed() {
        return untimed;
    }

    public List<String> untimedLines() {
        return untimedLines;
    }

    public RejectRate rejectRate() {
        return new RejectRate(bad, lines(), blankedOfUnknownLayout);
    }

    public long count(Remark remark) {
        return remarks[remark.ordinal()];
    }

    /** The zones in which times without one were read. */
    public Set<ZoneId> assumedZones() {
        return assumedZones;
    }

    /** Returns a warning for each key that a pipeline drops but no record had. A misspelt key would leak its values. */
    public List<String> warnings() {
        return keysToDrop.stream()
                .filter(key -> !droppedKeys.contains(key))
                .map(key -> "Warning: the pipeline drops '" + key
                        + "', which matched no record; check its spelling with parse --explain.")
                .toList();
    }

    /** Rows by status, commonest first. */
    public Map<String, Long> statuses() {
        return ranked(IntStream.range(0, statuses.length / 2)
                .mapToObj(pair -> Map.entry(Long.toString(statuses[2 * pair]), statuses[2 * pair + 1])));
    }

    /** Rows by format, commonest first. */
    public Map<String, Long> formats() {
        return ranked(formats.entrySet().stream()
                .map(entry -> Map.entry(entry.getKey().label(), entry.getValue()[0])));
    }

    /** Counts the rows that were read by any of these formats, including as an envelope. */
    public long rowsOf(Collection<String> formatNames) {
        return formats.entrySet().stream()
                .filter(entry -> entry.getKey().names().anyMatch(formatNames::contains))
                .mapToLong(entry -> entry.getValue()[0])
                .sum();
    }

    /** Rejected lines by kind, commonest first. */
    public Map<String, Long> kinds() {
        return ranked(Stream.of(RejectKind.values()).map(kind -> Map.entry(kind.label(), kinds[kind.ordinal()])));
    }

    private void countUntimed(Row row) {
        untimed++;
        if (untimedLines.size() < UNTIMED_KEPT
                && row.format().equals(FormatId.TEXT)
                && row.textLength(Column.MESSAGE) < LONGEST_KEPT) {
            untimedLines.add(row.text(Column.MESSAGE).lines().findFirst().orElse(""));
        }
    }

    private long[] formatCount(FormatId format) {
        if (format != lastFormat) {
            lastFormat = format;
            countOfLastFormat = formats.computeIfAbsent(format, name -> new long[1]);
        }
        return countOfLastFormat;
    }

    private void countStatus(long status, long count) {
        int at = 0;
        while (at < statuses.length && statuses[at] != status) {
            at += 2;
        }
        if (at == statuses.length) {
            statuses = Arrays.copyOf(statuses, at + 2);
            statuses[at] = status;
        }
        statuses[at + 1] += count;
    }

    private void add(Tally other, int times) {
        rows += times * other.rows;
        ok += times * other.ok;
        bad += times * other.bad;
        skipped += times * other.skipped;
        dropped += times * other.dropped;
        untimed += times * other.untimed;
        blanked += times * other.blanked;
        blankedOfUnknownLayout += times * other.blankedOfUnknownLayout;
        other.redacted.forEach((name, count) -> redacted.merge(name, times * count, Long::sum));
        other.untimedLines.stream().limit(UNTIMED_KEPT - untimedLines.size()).forEach(untimedLines::add);
        assumedZones.addAll(other.assumedZones);
        keysToDrop.addAll(other.keysToDrop);
        droppedKeys.addAll(other.droppedKeys);
        other.formats.forEach((format, count) -> formatCount(format)[0] += times * count[0]);
        Arrays.setAll(kinds, kind -> kinds[kind] + times * other.kinds[kind]);
        Arrays.setAll(remarks, remark -> remarks[remark] + times * other.remarks[remark]);
        for (int at = 0; at < other.statuses.length; at += 2) {
            countStatus(other.statuses[at], times * other.statuses[at + 1]);
        }
    }

    private static Map<String, Long> ranked(Stream<Map.Entry<String, Long>> counts) {
        Map<String, Long> ranked = new LinkedHashMap<>();
        counts.filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEachOrdered(entry -> ranked.put(entry.getKey(), entry.getValue()));
        return ranked;
    }
}
