package dev.logledger.ledger.erase;

/** Why a line goes, or what it mentions although it stays. The value is the address, name or text as the user gave it. */
public record Reason(Kind kind, String value) {
    /** In the order in which they are shown. */
    public enum Kind {
        ADDRESS,
        ADDRESS_IN_HOST_NAME,
        USER_COLUMN,
        USER_IN_TEXT,
        TEXT,
        /** A user's name stands as a whole word, but not where a user stands. */
        NAME_ELSEWHERE,
        /** A name or text is part of a longer one. */
        PART_OF_LONGER;

        public boolean erases() {
            return this != NAME_ELSEWHERE && this != PART_OF_LONGER;
        }
    }

    boolean erases() {
        return kind.erases();
    }
}
