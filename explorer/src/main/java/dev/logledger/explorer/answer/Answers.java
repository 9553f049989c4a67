package dev.logledger.explorer.answer;

import java.util.Map;

/** Every question that the page can ask. */
public final class Answers {
    public static final Map<String, Answer> BY_NAME = Map.ofEntries(
            Map.entry("revision", Answer.json(Status::revision)),
            Map.entry("status", Answer.json(Status::of)),
            Map.entry("overview", Answer.json(Overview::of)),
            Map.entry("ranking", Answer.json(Rankings::of)),
            Map.entry("names", Answer.json(Rankings::names)),
            Map.entry("entries", Answer.json(EntryPages::of)),
            Map.entry("removed", Answer.json(EntryPages::removed)),
            Map.entry("histogram", Answer.json(Histogram::of)),
            Map.entry("entry", Answer.json(EntryDetail::of)),
            Map.entry("quality", Answer.json(DataQuality::of)),
            Map.entry("entries.csv", Answer.download("text/csv", Downloads::csv)),
            Map.entry("entries.jsonl", Answer.download("application/jsonl", Downloads::jsonLines)),
            Map.entry("report.html", Answer.download("text/html", Downloads::report)));

    private Answers() {}
}
