package dev.logledger.spark.plan;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.files.Evidence;
import dev.logledger.parse.files.RotatedNames;
import dev.logledger.parse.text.Notices;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/** Finds the files whose text is all in another, as rotation and compression leave them. Equal bytes alone do not show that. */
final class Copies {
    /** A source, and those that may start with all of it, the best first. */
    private record Suspect(SurveyedFile source, List<SurveyedFile> originals) implements Serializable {}

    private static final int PIECE_BYTES = 1 << 20;

    private Copies() {}

    /** Of equal files the first is kept. */
    static List<SurveyedFile> leaveOut(
            List<SurveyedFile> sources, PortableOptions rules, Cluster cluster, Notices notices) {
        List<Suspect> suspects = suspects(sources);
        List<Integer> verdicts = cluster.map(
                suspects,
                suspect -> suspect.source.bytes(),
                (suspect, hadoop) -> findOriginal(suspect, rules.options().encoding(), hadoop));
        Set<LogFile> copies = new HashSet<>();
        for (int i = 0; i < suspects.size(); i++) {
            if (verdicts.get(i) >= 0) {
                SurveyedFile copy = suspects.get(i).source;
                SurveyedFile original = suspects.get(i).originals.get(verdicts.get(i));
                copies.add(copy.file());
                notices.overlap(
                        copy.lines(),
                        "Skipped " + copy.file().name() + ": it is a copy of "
                                + (copy.bytes() < original.bytes() ? "the start of " : "")
                                + original.file().name() + ", which has its " + copy.lines() + " lines.");
            }
        }
        return sources.stream()
                .filter(source -> !copies.contains(source.file()))
                .toList();
    }

    private static List<Suspect> suspects(List<SurveyedFile> sources) {
        List<Suspect> suspects = new ArrayList<>();
        PrefixIndex longer = new PrefixIndex(List.of());
        for (SurveyedFile source : sources.stream()
                .sorted(Comparator.comparing(SurveyedFile::bytes).reversed())
                .toList()) {
            byte[] start = source.head().start();
            List<SurveyedFile> originals = longer.startingWith(
                            source.bytes(), source.head().key())
                    .filter(other -> Bytes.startsWith(
                            other.head().start(), 0, other.head().start().length, Arrays.copyOf(start, (int)
                                    Math.min(source.bytes(), start.length))))
                    .toList();
            if (!originals.isEmpty()) {
                suspects.add(new Suspect(source, originals));
            }
            longer.add(source);
        }
        return suspects;
    }

    /** The index of the first that does start with it, or -1. */
    private static int findOriginal(Suspect suspect, Charset encoding, Configuration hadoop) throws IOException {
        long bytes = suspect.source.bytes();
        for (int i = 0; i < suspect.originals.size(); i++) {
            try (InputStream copy = suspect.source.open(0, bytes, encoding, hadoop);
                    InputStream original = suspect.originals.get(i).open(0, bytes, encoding, hadoop)) {
                if (IOUtils.contentEquals(copy, original)
                        && (areTwins(suspect.source, suspect.originals.get(i))
                                || isDistinctive(suspect.source, encoding, hadoop))) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** A file and its compressed form. */
    private static boolean areTwins(SurveyedFile one, SurveyedFile other) {
        return RotatedNames.uncompressed(one.file().name())
                .equals(RotatedNames.uncompressed(other.file().name()));
    }

    private static boolean isDistinctive(SurveyedFile source, Charset encoding, Configuration hadoop)
            throws IOException {
        Evidence evidence = new Evidence();
        try (InputStream in = source.open(0, source.bytes(), encoding, hadoop)) {
            byte[] piece = in.readNBytes(PIECE_BYTES);
            // A line that two pieces share is passed over, as half of it would seem to differ from all others.
            for (int at = 0;
                    piece.length > 0 && !evidence.isSettled();
                    at = Bytes.indexOf(piece, 0, piece.length, '\n') + 1) {
                for (int end = Bytes.indexOf(piece, Math.min(at, piece.length), piece.length, '\n');
                        end < piece.length;
                        end = Bytes.indexOf(piece, at, piece.length, '\n')) {
                    evidence.add(piece, at, end);
                    at = end + 1;
                }
                piece = in.readNBytes(PIECE_BYTES);
            }
        }
        return evidence.isDistinctive();
    }
}
