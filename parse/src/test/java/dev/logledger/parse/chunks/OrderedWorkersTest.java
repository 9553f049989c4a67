package dev.logledger.parse.chunks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OrderedWorkersTest {
    private final CompletableFuture<Void> allSubmitted = new CompletableFuture<>();
    private final CompletableFuture<Supplier<String>> stalledInput = new CompletableFuture<>();

    @Test
    void peekingLeavesTheResultsAndAFailureToBeTakenInOrder() throws IOException {
        Supplier<String> failing = () -> {
            throw new IllegalStateException("third");
        };
        try (OrderedWorkers workers = new OrderedWorkers();
                OrderedWorkers.Pending<String> pending = start(workers, List.of(() -> "a", () -> "b", failing))) {
            assertThat(pending.peek(1)).containsExactly("a");
            assertThat(pending.peek(4)).containsExactly("a", "b");

            assertThat(pending.next()).contains("a");
            assertThat(pending.next()).contains("b");
            assertThatThrownBy(pending::next).hasMessage("third");
        } finally {
            stalledInput.complete(null);
        }
    }

    @Test
    void peekingDoesNotWaitForMoreInput() {
        try (OrderedWorkers workers = new OrderedWorkers();
                OrderedWorkers.Pending<String> pending = start(workers, List.of(() -> "a"))) {
            assertThat(pending.peek(4)).containsExactly("a");
        } finally {
            stalledInput.complete(null);
        }
    }

    /** Returns once the jobs are submitted, and the input has stalled. */
    private OrderedWorkers.Pending<String> start(OrderedWorkers workers, List<Supplier<String>> jobs) {
        Iterator<Supplier<String>> rest = jobs.iterator();
        OrderedWorkers.Pending<String> pending = workers.start(() -> {
            if (rest.hasNext()) {
                return rest.next();
            }
            allSubmitted.complete(null);
            return stalledInput.join();
        });
        allSubmitted.join();
        return pending;
    }
}
