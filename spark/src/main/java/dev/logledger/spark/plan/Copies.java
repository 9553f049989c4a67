package dev.logledger.spark.plan;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.files.RotatedNames;
import dev.logledger.parse.records.Evidence;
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
 * Finds files whose whole text is in another file, as after rotation or compression. Equal bytes are not enough: one
 * must be the other's compressed form, or chance must not explain the lines. As in {@code load}, the new file of a log
 * that has had lines of its own is no copy of another such log's.
 */
final class Copies {
    /** A possible copy, and the files that may start with its whole text, longest first. */
    private record Suspect(SurveyedFile source, List<SurveyedFile> originals) implements Serializable {}

    /** What the lines of a suspect prove, if an original has them all. */
    private enum Proof {
        NOTHING,
        /** Times of day, which the next rotation of the same log repeats if a job runs daily. */
        COPY_OF_ANOTHER_LOG,
        COPY
    }

    /** @param originals indexes of the suspect's originals that do start with its whole text */
    private record Finding(List<Integer> originals, Proof proof) implements Serializable {}

    private record Match(SurveyedFile copy, SurveyedFile original, Proof proof) {}

    /** Each original that matches costs a full read. */
    private static final int MOST_MATCHES = 4;

    private static final int PIECE_BYTES = 1 << 20;

    private Copies() {}

    /** Returns the sources without the copies. Of identical files, the first is kept. */
    static List<SurveyedFile> leaveOut(
            List<SurveyedFile> sources, PortableOptions rules, Cluster cluster, Notices notices) {
        List<Suspect> suspects = suspects(sources);
        List<Finding> findings = cluster.map(
                suspects,
                suspect -> suspect.source.bytes(),
                (suspect, hadoop) -> compare(suspect, rules.options().encoding(), hadoop));
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < suspects.size(); i++) {
            Suspect suspect = suspects.get(i);
            Finding finding = findings.get(i);
            finding.originals.forEach(
                    index -> matches.add(new Match(suspect.source, suspect.originals.get(index), finding.proof)));
        }
        Rotations rotations =
                new Rotations(sources.stream().map(SurveyedFile::file).toList());
        matches.forEach(match -> rotations.addLookalikes(match.copy.file(), match.original.file()));
        Set<LogFile> copies = new HashSet<>();
        for (Match match : matches) {
            if (isCopy(match, rotations) && copies.add(match.copy.file())) {
                notices.overlap(
                        match.copy.lines(),
                        "Skipped " + match.copy.file().name() + ": it is a copy of "
                                + (match.copy.bytes() < match.original.bytes() ? "the start of " : "")
                                + match.original.file().name() + ", which has its " + match.copy.lines() + " lines.");
            }
        }
        Set<LogFile> judged = new HashSet<>(copies);
        for (Match match : matches) {
            if (match.copy.bytes() > 0
                    && !Rotations.areOneLog(match.copy.file(), match.original.file())
                    && judged.add(match.copy.file())) {
                notices.warning("Read " + match.copy.file().name() + " as a log of its own, although "
                        + match.original.file().name()
                        + " has the same lines. If it is a copy, leave it out with --exclude.");
            }
        }
        return sources.stream()
                .filter(source -> !copies.contains(source.file()))
                .toList();
    }

    private static boolean isCopy(Match match, Rotations rotations) {
        LogFile copy = match.copy.file();
        LogFile original = match.original.file();
        if (areTwins(match.copy, match.original)) {
            return true;
        }
        return Rotations.areOneLog(copy, original)
                ? match.proof == Proof.COPY
                : match.proof != Proof.NOTHING
                        && !(rotations.hasOwnLinesBefore(copy, original)
                                && rotations.hasOwnLinesBefore(original, copy));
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

    private static Finding compare(Suspect suspect, Charset encoding, Configuration hadoop) throws IOException {
        long bytes = suspect.source.bytes();
        List<Integer> equal = new ArrayList<>();
        for (int i = 0; i < suspect.originals.size(); i++) {
            SurveyedFile other = suspect.originals.get(i);
            if (equal.size() >= MOST_MATCHES && !areTwins(suspect.source, other)) {
                continue;
            }
            try (InputStream copy = suspect.source.open(0, bytes, encoding, hadoop);
                    InputStream original = other.open(0, bytes, encoding, hadoop)) {
                if (IOUtils.contentEquals(copy, original)) {
                    equal.add(i);
                }
            }
        }
        return new Finding(equal, equal.isEmpty() ? Proof.NOTHING : proofOf(suspect.source, encoding, hadoop));
    }

    /** Whether the two names differ only by a compression suffix. */
    private static boolean areTwins(SurveyedFile one, SurveyedFile other) {
        return RotatedNames.uncompressed(one.file().name())
                .equals(RotatedNames.uncompressed(other.file().name()));
    }

    private static Proof proofOf(SurveyedFile source, Charset encoding, Configuration hadoop) throws IOException {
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
        return !evidence.provesCopy()
                ? Proof.NOTHING
                : evidence.hasUniqueEvents() ? Proof.COPY : Proof.COPY_OF_ANOTHER_LOG;
    }
}
