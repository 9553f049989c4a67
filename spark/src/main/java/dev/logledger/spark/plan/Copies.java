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

/**
 * Finds files whose whole text is in another file, as after rotation or compression. Equal bytes are not enough: the
 * names must match too, or the text must be distinctive.
 */
final class Copies {
    /** A possible copy, and the files that may start with its whole text, longest first. */
    private record Suspect(SurveyedFile source, List<SurveyedFile> originals) implements Serializable {}

    private static final int PIECE_BYTES = 1 << 20;

    private Copies() {}

    /** Returns the sources without the copies. Of identical files, the first is kept. */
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

    /** Returns the index of the first original that the suspect is a copy of, or -1. */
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

    /** Whether the two names differ only by a compression suffix. */
    private static boolean areTwins(SurveyedFile one, SurveyedFile other) {
        return RotatedNames.uncompressed(one.file().name())
                .equals(RotatedNames.uncompressed(other.file().name()));
    }

    private static boolean isDistinctive(SurveyedFile source, Charset encoding, Configuration hadoop)
            throws IOException {
        Evidence evidence = new Evidence();
        try (InputStream in = source.open(0, source.bytes(), encoding, hadoop)) {
            byte[] piece = in.readNBytes(PIECE_BYTES);
            // Skip a line that spans two pieces, since a fragment would look like a distinct line.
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
