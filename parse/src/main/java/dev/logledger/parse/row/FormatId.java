package dev.logledger.parse.row;

import dev.logledger.parse.bytes.Bytes;
import java.io.Serializable;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Identifies what parsed a row: a format, perhaps inside envelopes and a pipeline. Immutable. */
public final class FormatId implements Serializable {
    /** Plain text, which takes any line. */
    public static final FormatId TEXT = of("text");

    private static final long serialVersionUID = 1;

    private final String name;
    private final boolean isPipeline;
    private final @Nullable FormatId inner;
    private final String label;
    private final byte[] labelBytes;

    private FormatId(String name, boolean isPipeline, @Nullable FormatId inner) {
        this.name = name;
        this.isPipeline = isPipeline;
        this.inner = inner;
        label = inner == null || (!isPipeline && inner.equals(TEXT)) ? name : name + "/" + inner.label;
        labelBytes = Bytes.of(label);
    }

    public static FormatId of(String format) {
        return new FormatId(format, false, null);
    }

    /** @param inner null if the pipeline parses the lines itself */
    public static FormatId ofPipeline(String dialect, @Nullable FormatId inner) {
        return new FormatId(dialect, true, inner);
    }

    public FormatId inside(String envelope) {
        return new FormatId(envelope, false, this);
    }

    /** The value of the {@code format} column, such as {@code docker/json}. Plain text in an envelope has only the envelope's name. */
    public String label() {
        return label;
    }

    /** What the outermost envelope or pipeline holds; empty if there is none. */
    public Optional<FormatId> inner() {
        return Optional.ofNullable(inner);
    }

    /** The format that read the values. */
    public FormatId innermost() {
        return inner == null ? this : inner.innermost();
    }

    /** Returns the names of the pipeline, envelopes and format, outermost first. */
    public Stream<String> names() {
        return Stream.concat(Stream.of(name), inner().stream().flatMap(FormatId::names));
    }

    boolean isPipelineAlone() {
        return isPipeline && inner == null;
    }

    byte[] labelBytes() {
        return labelBytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FormatId id && label.equals(id.label);
    }

    @Override
    public int hashCode() {
        return label.hashCode();
    }

    @Override
    public String toString() {
        return label;
    }
}
