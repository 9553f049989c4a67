package dev.logledger.ledger.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What was found about one quality. Only the first few findings are kept, however many there are. */
public final class Verdict {
    private static final int FINDINGS_KEPT = 10;

    /** From best to worst. */
    public enum Outcome {
        PASS,
        /** Nothing is known to be wrong, but something is worth a look, or could not be checked. */
        NOTE,
        FAIL
    }

    private final List<String> failures = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private long findingCount;
    private long checked;

    Verdict() {}

    /** Adds what was found in a later part of the database. */
    void add(Verdict later) {
        later.failures.forEach(this::fail);
        later.notes.forEach(this::note);
        findingCount += later.findingsLeftOut();
        checked += later.checked;
    }

    void fail(String finding) {
        keep(failures, finding);
    }

    void note(String finding) {
        keep(notes, finding);
    }

    void countChecked(long items) {
        checked += items;
    }

    public Outcome outcome() {
        return !failures.isEmpty() ? Outcome.FAIL : !notes.isEmpty() ? Outcome.NOTE : Outcome.PASS;
    }

    /** Returns the kept findings, failures first. */
    public List<String> findings() {
        return Stream.concat(failures.stream(), notes.stream()).toList();
    }

    public long findingsLeftOut() {
        return findingCount - failures.size() - notes.size();
    }

    /** Returns how much was checked: lines for completeness, bytes for traceability, and otherwise rows. */
    public long checked() {
        return checked;
    }

    private void keep(List<String> findings, String finding) {
        if (findings.contains(finding)) {
            return;
        }
        findingCount++;
        if (findings.size() < FINDINGS_KEPT) {
            findings.add(finding);
        }
    }
}
