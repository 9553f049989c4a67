package dev.logledger.parse.redaction;
import java.util.BitSet;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.chunks.Lines;
import dev.logledger.parse.chunks.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Shows each line of a chunk in every form in which something may be hidden in it: as it is, unescaped, and joined from its pieces. */
public final class Layers {
    /** A URL in a parameter, in JSON in a container's JSON, is this deep. */
    private static final int DEEPEST = 4;

    private static final Pattern CRI_PREFIX = Pattern.compile("\\d{4}-\\S++ (std(?:out|err)) ([PF])\\S*+ ");
    private static final Pattern DOCKER_LINE =
            Pattern.compile("(?=.*\"stream\": ?\"(\\w++)\")\\{.*?\"log\": ?\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final byte[] CRI_PARTIAL = Bytes.of(" P");
    private static final byte[] DOCKER_START = Bytes.of("{\"log\":");
    private static final byte[] DOCKER_LINE_END = Bytes.of("\\n\",\"");
    private static final int CRI_PREFIX_BYTES = 64;

    private final List<Unescaping> unescapings;
    private final Consumer<Layer> visitor;

    /** For each stream of a container, the content of a split line so far. */
    private final Map<String, List<int[]>> pieces = new HashMap<>();

    private Layers(boolean isCsv, Consumer<Layer> visitor) {
        this.visitor = visitor;
        unescapings = isCsv ? List.of(Unescaping.values()) : List.of(Unescaping.BACKSLASH, Unescaping.PERCENT);
    }

    /** The visitor must not keep a layer, as it may be reused. */
    public static void forEach(Chunk chunk, boolean isCsv, Consumer<Layer> visitor) {
        Layers layers = new Layers(isCsv, visitor);
        Layer line = new Layer(chunk.bytes(), 0, 0); int nextPercent = -1;
        for (Lines lines = new Lines(chunk); lines.advance(); ) {
            line.from = lines.start();
            line.to = lines.end();
nextPercent = nextPercent < line.from ? Bytes.indexOf(chunk.bytes(), line.from, chunk.length(), '%') : nextPercent;
if (lines.isPlain() && nextPercent >= line.to && !isCsv) { visitor.accept(line); } else { layers.visit(line, 0); }
            if (!layers.pieces.isEmpty() || mayBePiece(line)) {
                layers.addPiece(line);
            }
        }
        layers.pieces.values().forEach(ranges -> layers.visitJoined(line, ranges));
    }

    /**
 * As {@link #forEach}, but passes over the lines that have none of the clues and no escape that could hide one.
 *
 * @param clues texts, with a character for each byte
 */
public static void forEachWithClue(Chunk chunk, boolean isCsv, List<String> clues, Consumer<Layer> visitor) {
 // The searches of String use the processor's vector instructions, and are several times quicker than ours.
 String text = new String(chunk.bytes(), 0, chunk.length(), ISO_8859_1);
 if (text.contains("stdout") || text.contains("stderr")) {
   forEach(chunk, isCsv, visitor);
   return;
 }
 BitSet starts = new BitSet();
 Stream.concat(clues.stream(), isCsv ? Stream.of("\\", "%", "\"\"") : Stream.of("\\", "%")).forEach(clue -> markLines(text, clue, starts));
 Layers layers = new Layers(isCsv, visitor);
 starts.stream().forEach(start -> layers.visit(new Layer(chunk.bytes(), start, Bytes.indexOf(chunk.bytes(), start, chunk.length(), '\n')), 0));
}

private static void markLines(String text, String clue, BitSet starts) {
 for (int from = 0; from >= 0; ) {
   int at = clue.length() == 1 ? text.indexOf(clue.charAt(0), from) : text.indexOf(clue, from);
   if (at < 0) { return; }
   starts.set(text.lastIndexOf('\n', at) + 1);
   from = text.indexOf('\n', at);
 }
}

/** As {@link #forEach}, for any text. */
    public static void forEach(byte[] text, Consumer<Layer> visitor) {
        forEach(Chunk.of(text), false, visitor);
    }



    private void visit(Layer layer, int depth) {
        visitor.accept(layer);
        for (int i = 0; i < unescapings.size() && depth < DEEPEST; i++) {
            Layer above = unescapings.get(i).undo(layer);
            if (above != null) {
                visit(above, depth + 1);
            }
        }
    }

    private static boolean mayBePiece(Layer line) {
        if (line.at(line.from) == '{') {
            return Bytes.startsWith(line.bytes, line.from, line.to, DOCKER_START)
                    && Bytes.indexOf(line.bytes, line.from, line.to, DOCKER_LINE_END) == line.to;
        }
        int limit = Math.min(line.to, line.from + CRI_PREFIX_BYTES);
        return line.at(line.from + 10) == 'T' && Bytes.indexOf(line.bytes, line.from, limit, CRI_PARTIAL) < limit;
    }

    private void addPiece(Layer line) {
        String text = new String(line.bytes, line.from, line.to - line.from, ISO_8859_1);
        boolean isDocker = text.startsWith("{");
        Matcher piece = (isDocker ? DOCKER_LINE : CRI_PREFIX).matcher(text);
        if (!piece.lookingAt()) {
            return;
        }
        List<int[]> ranges = pieces.computeIfAbsent(piece.group(1), stream -> new ArrayList<>());
        ranges.add(
                isDocker
                        ? new int[] {line.from + piece.start(2), line.from + piece.end(2)}
                        : new int[] {line.from + piece.end(), line.to});
        if (isDocker ? piece.group(2).endsWith("\\n") : piece.group(2).equals("F")) {
            pieces.remove(piece.group(1));
            visitJoined(line, ranges);
        }
    }

    private void visitJoined(Layer chunk, List<int[]> ranges) {
        if (ranges.size() > 1) {
            Layer joined = Layer.derived(
                    ranges.stream().mapToInt(range -> range[1] - range[0]).sum(), false);
            ranges.forEach(range -> IntStream.range(range[0], range[1])
                    .forEach(at -> joined.append(chunk.bytes[at], chunk, at, at + 1)));
            visit(joined, 0);
        }
    }
}
