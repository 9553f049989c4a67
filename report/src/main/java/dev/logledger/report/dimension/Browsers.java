package dev.logledger.report.dimension;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** Names the browser and system of user agents. The library is slow to start, so it loads in the background. */
public final class Browsers {
    /** User agents are cut to this length before parsing. */
    private static final int LONGEST = 1000;

    private @Nullable CompletableFuture<Parser> parser;

    /** Starts to load the library, so that it is ready when the counting is done. */
    public synchronized CompletableFuture<Parser> prepare() {
        if (parser == null) {
            parser = CompletableFuture.supplyAsync(Parser::new);
        }
        return parser;
    }

    public String browser(String agent) {
        return agent.isEmpty()
                ? ""
                : Machine.of(agent)
                        .map(Machine::name)
                        .orElseGet(() -> prepare().join().parseUserAgent(cut(agent)).family);
    }

    public String system(String agent) {
        return agent.isEmpty() ? "" : prepare().join().parseOS(cut(agent)).family;
    }

    private static String cut(String agent) {
        return agent.substring(0, Math.min(agent.length(), LONGEST));
    }
}
