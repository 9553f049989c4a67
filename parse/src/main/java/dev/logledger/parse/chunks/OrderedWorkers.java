package dev.logledger.parse.chunks;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs jobs in parallel and returns their results in order. Only a few jobs are in flight at once. */
public final class OrderedWorkers implements AutoCloseable {
    /** With more workers than this, the single consumer is the bottleneck and they only cost memory. */
    private static final int MOST_WORKERS = 6;
    /** How many results may queue up while the consumer is blocked, for example on the disk. */
    private static final int WORK_AHEAD = 2;

    public static final ThreadFactory DAEMONS = task -> {
        Thread thread = new Thread(task, "logledger-worker");
        thread.setDaemon(true);
        return thread;
    };

    private final int workerCount = Math.min(MOST_WORKERS, Runtime.getRuntime().availableProcessors());
    private final BlockingQueue<Runnable> unstarted = new LinkedBlockingQueue<>();

    /** The consumer does jobs too while it waits. One more worker would only take turns on a core with it, and hold it up. */
    private final ExecutorService workers =
            new ThreadPoolExecutor(Math.max(1, workerCount - 1), workerCount, 0, TimeUnit.SECONDS, unstarted, DAEMONS);

    private final ExecutorService reader = Executors.newSingleThreadExecutor(DAEMONS);

    /** Produces jobs. It is called on a dedicated thread. */
    public interface Jobs<T> {
        /** Returns the next job, or null after the last. */
        @Nullable
        Supplier<T> next() throws IOException;
    }

    /** Consumes results, on the thread that called {@code run}. */
    public interface Results<T> {
        void accept(T result) throws IOException;
    }

    /** The results of running jobs. Closing it abandons the results that have not been taken. */
    public static final class Pending<T> implements AutoCloseable {
        private final BlockingQueue<CompletableFuture<Optional<T>>> queue;
        private volatile boolean isAbandoned;

        private final Queue<Runnable> unstarted;

        private Pending(int capacity, Queue<Runnable> unstarted) {
            this.unstarted = unstarted;
            queue = new ArrayBlockingQueue<>(capacity);
        }

        /** Returns the next result, or empty after the last. A failure is thrown after all earlier results. */
        public Optional<T> next() throws IOException {
            try {
                CompletableFuture<Optional<T>> result = queue.take();
                workUntil(result);
                return result.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } catch (CompletionException e) {
                throw unwrap(e);
            }
        }

        /** Returns up to {@code most} of the next results without taking them. It waits for their jobs, but not for more jobs, and stops before a failure. */
        public List<T> peek(int most) {
            List<T> results = new ArrayList<>();
            for (CompletableFuture<Optional<T>> result : List.copyOf(queue)) {
                if (results.size() == most) {
                    break;
                }
                workUntil(result);
                Optional<T> value =
                        result.exceptionally(leftForNext -> Optional.empty()).join();
                if (value.isEmpty()) {
                    break;
                }
                results.add(value.get());
            }
            return results;
        }

        private void workUntil(CompletableFuture<?> awaited) {
            for (Runnable job = nextJobUnless(awaited); job != null; job = nextJobUnless(awaited)) {
                job.run();
            }
        }

        private @Nullable Runnable nextJobUnless(CompletableFuture<?> awaited) {
            return awaited.isDone() ? null : unstarted.poll();
        }

        @Override
        public void close() {
            isAbandoned = true;
            queue.clear();
        }
    }

    public <T> Pending<T> start(Jobs<T> jobs) {
        Pending<T> pending = new Pending<>(workerCount + WORK_AHEAD, unstarted);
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

    /** Returns the cause of a job's failure if that is an {@link IOException}, and else throws it. */
    public static IOException unwrap(CompletionException wrapper) {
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
