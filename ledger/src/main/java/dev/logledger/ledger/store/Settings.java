package dev.logledger.ledger.store;

import dev.logledger.parse.options.ReadOptions;

/** How a source, or the file at a path, was last loaded. */
public record Settings(ReadOptions options, Raw raw) {
    public static final Settings DEFAULT = new Settings(ReadOptions.NONE, Raw.DEFAULT);

    /** Which of a log's bytes are kept. */
    public enum Raw {
        /** All, but under a pipeline at most those of rejects: what it removes must not be stored behind the user's back. */
        DEFAULT,
        ALL,
        NONE
    }

    public boolean archives() {
        return raw == Raw.ALL || (raw == Raw.DEFAULT && !options.hasPipelines());
    }

    /** Whether a pipeline may remove something of which no other trace is kept. Then no plain digest may be stored either. */
    public boolean removesData() {
        return options.hasPipelines() && !archives();
    }

    /** A reject of a pipeline that drops keys would still hold their values. */
    public boolean keepsRejects() {
        return raw == Raw.ALL
                || (raw == Raw.DEFAULT && options.pipelines().droppedKeys().isEmpty());
    }
}
