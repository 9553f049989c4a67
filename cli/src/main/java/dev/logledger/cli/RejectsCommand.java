package dev.logledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.command.ExitStatus;
import dev.logledger.command.Summary;
import dev.logledger.ledger.rejects.RejectGroup;
import dev.logledger.ledger.rejects.RejectGroups;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.StoredReject;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.row.RejectKind;
import dev.logledger.parse.text.Printable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show the rejects by kind and shape, each group with an example and what to try.",
        footer = {"%nExamples:", "  logledger rejects", "  logledger rejects --raw | cut -f2- > rejected.log"})
final class RejectsCommand extends Subcommand {
    private static final int GROUPS_SHOWN = 20;
    private static final int SHOWN_BEFORE_CARET = 110;
    private static final int SHOWN_AFTER_CARET = 140;

    @Mixin
    private final DatabaseOption database = new DatabaseOption();

    @Option(names = "--raw", description = "Print each reject as LINE_NO<tab>BYTES instead.")
    private boolean raw;

    @Override
    public Integer call() throws IOException {
        try (Ledger ledger = Ledger.openForReading(database.path)) {
            if (raw) {
                printRaw(ledger);
            } else {
                printGroups(RejectGroups.of(ledger));
            }
        }
        return ExitStatus.DONE;
    }

    private void printRaw(Ledger ledger) throws IOException {
        try (OutputStream out = new BufferedOutputStream(terminal().out())) {
            StoredReject.forEach(ledger, reject -> {
                byte[] bytes = Objects.requireNonNullElse(reject.raw(), new byte[0]);
                try {
                    DeadLetters.write(
                            out, reject.lineNo(), terminal().showsOutput ? Bytes.of(Printable.of(bytes)) : bytes);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    private void printGroups(List<RejectGroup> groups) {
        long lines = groups.stream().mapToLong(RejectGroup::lines).sum();
        terminal()
                .print(
                        lines == 0
                                ? "No rejects."
                                : Summary.count(lines, "rejected line") + " in " + Summary.count(groups.size(), "group")
                                        + ".");
        for (RejectGroup group : groups.subList(0, Math.min(groups.size(), GROUPS_SHOWN))) {
            StoredReject example = group.example();
            terminal().print("");
            terminal().print(group.lines() + " " + example.kind() + spread(group));
            terminal().print("  At " + example.place() + ": " + example.reason());
            printExample(example);
            advice(group).forEach(line -> terminal().print("  " + line));
        }
        if (groups.size() > GROUPS_SHOWN) {
            terminal().print("");
            terminal().print("The other groups are smaller; --raw prints every reject.");
        }
    }

    private static String spread(RejectGroup group) {
        return switch (group.spread()) {
            case FEW -> "";
            case AT_FILE_ENDS -> ", at the start or end of files, as a rotation or a write in progress leaves them";
            case FROM_ONE_LINE -> ", which begin at " + group.beginning().place() + ", as after a config change";
            case WHOLE_FILES -> ", making up most of " + group.beginning().path();
            case SCATTERED -> ", scattered through " + Summary.count(group.sources(), "source");
        };
    }

    private void printExample(StoredReject example) {
        byte[] bytes = example.raw();
        if (bytes == null) {
            return;
        }
        int[] text = new String(bytes, UTF_8)
                .lines()
                .findFirst()
                .orElse("")
                .replace('\t', ' ')
                .codePoints()
                .toArray();
        int caret = Math.min(example.column() - 1, text.length);
        int from = Math.max(0, caret - SHOWN_BEFORE_CARET);
        int after = Math.min(text.length - caret, SHOWN_AFTER_CARET);
        String before = (from > 0 ? "..." : "") + Printable.of(new String(text, from, caret - from));
        terminal().print("    " + before + new String(text, caret, after) + (caret + after < text.length ? "..." : ""));
        terminal().print("    " + " ".repeat(before.codePointCount(0, before.length())) + "^");
    }

    private List<String> advice(RejectGroup group) {
        String replay = "logledger replay" + (database.isDefault() ? "" : " --db " + quote(database.path.toString()));
        if (group.suggestion().isPresent()) {
            return List.of(
                    "This layout parses " + group.parsedBySuggestion() + " of these " + group.lines()
                            + " lines. Check its names, then run:",
                    "  " + replay + " --log-format " + quote(group.suggestion().get()));
        }
        return List.of(
                switch (RejectKind.labelled(group.example().kind())) {
                    case TRUNCATED ->
                        "The rest of these lines is not in the file. Look for a crash, a full disk, copytruncate, or two writers.";
                    case FORMAT_DRIFT ->
                        "Real events are being missed. Try " + replay
                                + " with --server-config FILE, --log-format TEXT or --format text.";
                    case INVALID ->
                        "The layout fits, but a value is impossible. If the layout is another, try " + replay
                                + " --log-format TEXT.";
                    case PIPELINE ->
                        "See each step with logledger parse --explain, mend the config, and try " + replay
                                + " --pipeline FILE.";
                    case TOO_LONG -> "If such records are real, try " + replay + " --all --max-line-bytes N.";
                    case UNKNOWN ->
                        "These look like no log line. To keep them as text, try " + replay + " --format text.";
                });
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
