package dev.logledger.parse.pipeline;

/**
 * What a config's text means. It is stored beside the text, so that old rows can be made again.
 *
 * @param version 1 is the meaning of release 0.1.0. Raise it whenever a record that was a row would give another
 * @param takesRows whether a config that would read lines is given the rows of a format instead
 */
public record Semantics(int version, boolean takesRows) {
    public static final Semantics CURRENT = new Semantics(2, false);

    public Semantics takingRows() {
        return new Semantics(version, true);
    }

    public boolean isFirstVersion() {
        return version == 1;
    }
}
