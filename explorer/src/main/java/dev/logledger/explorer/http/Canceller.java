package dev.logledger.explorer.http;

import java.io.IOException;
import java.time.Duration;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;

/** Cancels a question when its time is up, or when nobody waits for the answer any more. */
final class Canceller implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private final EndPoint client;
    private final Scheduler scheduler;
    private final Runnable cancel;
    private final long deadline;
    private boolean isClosed;
    private boolean hasCancelled;

    private Canceller(Request request, Duration limit, Runnable cancel) {
        client = request.getConnectionMetaData().getConnection().getEndPoint();
        scheduler = request.getComponents().getScheduler();
        this.cancel = cancel;
        deadline = System.nanoTime() + limit.toNanos();
    }

    static Canceller start(Request request, Duration limit, Runnable cancel) {
        Canceller canceller = new Canceller(request, limit, cancel);
        canceller.scheduler.schedule(canceller::look, INTERVAL);
        return canceller;
    }

    synchronized boolean hasCancelled() {
        return hasCancelled;
    }

    /** Call this before the response ends, since the client's next request may follow at once. */
    @Override
    public synchronized void close() {
        isClosed = true;
    }

    private synchronized void look() {
        if (isClosed) {
            return;
        }
        hasCancelled = hasCancelled || System.nanoTime() - deadline > 0 || hasClientLeft();
        if (hasCancelled) {
            // SQLite forgets an interrupt that comes between two statements, so it is repeated.
            cancel.run();
        }
        scheduler.schedule(this::look, INTERVAL);
    }

    /** HTTP/1.1 shows a departure only as the end of the input. A browser that still waits sends nothing. */
    private boolean hasClientLeft() {
        try {
            if (client.fill(BufferUtil.allocate(1)) == 0) {
                return false;
            }
        } catch (IOException reset) {
            return true;
        }
        client.close();
        return true;
    }
}
