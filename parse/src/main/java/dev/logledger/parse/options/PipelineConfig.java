package dev.logledger.parse.options;

import dev.logledger.parse.pipeline.Dialect;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.pipeline.Semantics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The text of a pipeline's config and its meaning, compiled on first use. Immutable. */
public final class PipelineConfig {
    private final String text;
    private final Semantics semantics;
    private @Nullable Pipeline compiled;

    PipelineConfig(String text, Semantics semantics) {
        this.text = text;
        this.semantics = semantics;
    }

    /** Validates a config that the user gives now. */
    static PipelineConfig given(String text) {
        return new PipelineConfig(Dialect.of(text).toStore(text), Semantics.CURRENT);
    }

    Semantics semantics() {
        return semantics;
    }

    String text() {
        return text;
    }

    /** Always returns the same instance, since a pipeline may count records. */
    synchronized Pipeline compiled() {
        if (compiled == null) {
            compiled = Dialect.of(text).compile(text, semantics);
        }
        return compiled;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PipelineConfig config && text.equals(config.text) && semantics.equals(config.semantics);
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, semantics);
    }
}
