package dev.logledger.parse.chunks;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs jobs on all cores and hands back their results in order. Only a few are under way at once. */
public final class OrderedWorkers implements AutoCloseable {
    /** Past this, the single consumer sets the pace, and more workers only cost memory. */
    private static final int MOST_WORKERS = 6;
    /** Results that may wait while the consumer is held up, as by the disk. */
    private static final int WORK_AHEAD = 6;

    private static final ThreadFactory DAEMONS = task -> {
        Thread thread = new Thread(task, "logledger-worker");
        thread.setDaemon(true);
        return thread;
    };

    private final int workerCount = Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors());
    private final ExecutorService workers = Executors.newFixedThreadPool(workerCount, DAEMONS);
    private final ExecutorService reader = Executors.newSingleThreadExecutor(DAEMONS);

    /** Makes jobs, on a thread of its own. */
    public interface Jobs<T> {
        /** Null after the last. */
        @Nullable
        Supplier<T> next() throws IOException;
    }

    /** Takes results, on the calling thread. */
    public interface Results<T> {
        void accept(T result) throws IOException;
    }

    /** The results of jobs that are under way. Closing it abandons those that have not been taken. */
    public static final class Pending<T> implements AutoCloseable {
        private final BlockingQueue<CompletableFuture<Optional<T>>> queue;
        private volatile boolean isAbandoned;

        private Pending(int capacity) {
            queue = new ArrayBlockingQueue<>(capacity);
        }

        /** Empty after the last. If making a job fails, the results before it come first. */
        public Optional<T> next() throws IOException {
            try {
                return queue.take().join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } catch (CompletionException e) {
                throw unwrap(e);
            }
        }

        @Override
        public void close() {
            isAbandoned = true;
            queue.clear();
        }
    }

    public <T> Pending<T> start(Jobs<T> jobs) {
        Pending<T> pending = new Pending<>(workerCount + WORK_AHEAD);
        reader.execute(() -> submitAll(jobs, pending));
        return pending;
    }

    public <T> void run(Jobs<T> jobs, Results<T> results) throws IOException {
        try (Pending<T> pending = start(jobs)) {
            for (Optional<T> result = pending.next(); result.isPresent(); result = pending.next()) {
                results.accept(result.get());
            }
        }
    }

    @Override
    public void close() {
        reader.shutdown();
        workers.shutdown();
    }

    private <T> void submitAll(Jobs<T> jobs, Pending<T> pending) {
        try {
            for (boolean more = true; more && !pending.isAbandoned; ) {
                CompletableFuture<Optional<T>> result;
                try {
                    Supplier<T> job = jobs.next();
                    more = job != null;
                    result = job == null
                            ? CompletableFuture.completedFuture(Optional.empty())
                            : CompletableFuture.supplyAsync(() -> Optional.of(job.get()), workers);
                } catch (IOException | RuntimeException | Error e) {
                    more = false;
                    result = CompletableFuture.failedFuture(e);
                }
                pending.queue.put(result);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static IOException unwrap(CompletionException wrapper) {
        Throwable cause = wrapper.getCause();
        if (cause instanceof IOException failure) {
            return failure;
        }
        if (cause instanceof Error error) {
            throw error;
        }
        throw cause instanceof RuntimeException failure ? failure : wrapper;
    }
}
