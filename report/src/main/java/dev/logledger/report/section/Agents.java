package dev.logledger.report.section;

import static java.util.Objects.requireNonNull;

import dev.logledger.ledger.store.Traffic;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** Finds the browser and system of user agents. The library is slow to start, so it loads in the background. */
final class Agents {
    private static final Pattern OWN_NAME =
            Pattern.compile("(?i)[\\w.-]{0,40}(bot\\b|crawler|spider|googleother|google-\\w+|-google|externalagent)");

    /** User agents are truncated to this length before parsing. */
    static final int LONGEST = 1000;

    record Names(String browser, String system) {}

    private @Nullable CompletableFuture<Parser> parser;

    void prepare() {
        parser = parser == null ? CompletableFuture.supplyAsync(Parser::new) : parser;
    }

    Map<String, Names> name(Collection<String> agents) {
        Parser ready = requireNonNull(parser).join();
        return agents.parallelStream()
                .collect(Collectors.toMap(
                        agent -> agent, agent -> name(ready, agent.substring(0, Math.min(agent.length(), LONGEST)))));
    }

    private static Names name(Parser parser, String agent) {
        if (agent.isEmpty()) {
            return new Names("(none)", "(none)");
        }
        String family = parser.parseUserAgent(agent).family;
        // The library reports an unknown crawler as the browser that it mimics, so look for the crawler's own name.
        Matcher own = OWN_NAME.matcher(agent);
        return new Names(
                Traffic.isBot(agent) && !Traffic.isBot(family) && own.find() ? own.group() : family,
                parser.parseOS(agent).family);
    }
}
