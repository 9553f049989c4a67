package dev.logledger.ledger.store;

/**
 * A file as it was last seen, and the source whose lines it held.
 *
 * @param lastLine the source's last line that it has been seen to hold
 */
public record KnownFile(long id, FileState state, long sourceId, Role role, Trim trim, long lastLine) {

    /** What the file is to its source. */
    public enum Role {
        /** The source goes on in it, and in what rotation makes of it. */
        OWN,
        /** It holds some of the source's lines and nothing else, so far. */
        COPY,
        /** It was the source's own file, until a copy or a compressed form took over. */
        ROTATED,
        /** It was changed after it was loaded, and is refused. */
        EDITED
    }

    /** How much of the source lies before the file's first byte, as after {@code tail} or a trim. */
    public record Trim(long lines, long bytes) {

        public static final Trim NONE = new Trim(0, 0);
    }

    /** Whether its source goes on in it, or would if it had not been edited. */
    public boolean goesOn() {
        return role == Role.OWN || role == Role.EDITED;
    }
}
