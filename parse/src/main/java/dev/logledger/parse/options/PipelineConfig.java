package dev.logledger.parse.options;

import dev.logledger.parse.pipeline.Dialect;
import dev.logledger.parse.pipeline.Pipeline;
import org.jspecify.annotations.Nullable;

/** The text of a pipeline's config, compiled on first use. Immutable. */
public final class PipelineConfig {
    private final String text;
    private @Nullable Pipeline compiled;

    PipelineConfig(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    /** Always returns the same instance, since a pipeline may count records. */
    synchronized Pipeline compiled() {
        if (compiled == null) {
            compiled = Dialect.of(text).compile(text);
        }
        return compiled;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PipelineConfig config && text.equals(config.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
