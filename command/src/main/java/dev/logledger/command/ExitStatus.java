package dev.logledger.command;

/** The process's exit statuses. */
public final class ExitStatus {
    public static final int DONE = 0;
    public static final int ERROR = 1;
    public static final int TOO_MANY_REJECTS = 2;
    public static final int MISMATCH = 3;

    private ExitStatus() {}
}
