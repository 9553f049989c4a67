package dev.logledger.bloblang.library;

/** A text for a regex engine, whose work a subclass limits by watching {@link #charAt}. Taking a group is not watched. */
public abstract class WatchedText implements CharSequence {
    protected final String text;

    protected WatchedText(String text) {
        this.text = text;
    }

    @Override
    public final int length() {
        return text.length();
    }

    @Override
    public final CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public final String toString() {
        return text;
    }
}
