package dev.logledger.report.dimension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.traffic.Machines;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.redaction.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** Names the browser and system of user agents. The library is slow to start, so it loads in the background. */
public final class Browsers {
    /** User agents are cut to this length before parsing. */
    private static final int LONGEST = 1000;

    private static final byte[] ANY_BUILD = Bytes.of("/1.0.0.0");

    private static final String DEVICE_RULES = "\ndevice_parsers:";

    private static @Nullable CompletableFuture<Parser> parser;

    private Browsers() {}

    /** Starts to load the library and the list of machines, so that they are ready when they are needed. */
    public static synchronized CompletableFuture<Parser> prepare() {
        if (parser == null) {
            parser = CompletableFuture.supplyAsync(() -> {
                Machines.kindOf("");
                return withoutDevices();
            });
        }
        return parser;
    }

    /**
     * Returns an agent with each version of four parts as 1.0.0.0. No name depends on those, and most agents differ in
     * nothing else, so few are left to be named.
     */
    public static byte[] withoutBuilds(byte[] agent, int from, int to) {
        byte[] plain = new byte[to - from];
        int length = 0;
        int copied = from;
        for (int slash = Bytes.indexOf(agent, from, to, '/');
                slash < to;
                slash = Bytes.indexOf(agent, slash + 1, to, '/')) {
            int end = slash;
            int parts = 0;
            while (end + 1 < to && (parts == 0 || agent[end] == '.') && Bytes.isDigit(agent[end + 1])) {
                end = Bytes.skipDigits(agent, end + 1, to);
                parts++;
            }
            if (parts == 4) {
                System.arraycopy(agent, copied, plain, length, slash - copied);
                System.arraycopy(ANY_BUILD, 0, plain, length + slash - copied, ANY_BUILD.length);
                length += slash - copied + ANY_BUILD.length;
                copied = end;
            }
        }
        System.arraycopy(agent, copied, plain, length, to - copied);
        return Arrays.copyOf(plain, length + to - copied);
    }

    public static String browser(String agent) {
        return agent.isEmpty()
                ? ""
                : Machine.of(agent)
                        .map(Machine::name)
                        .orElseGet(() -> prepare().join().parseUserAgent(cut(agent)).family);
    }

    public static String system(String agent) {
        return agent.isEmpty() ? "" : prepare().join().parseOS(cut(agent)).family;
    }

    /** Two thirds of the library's rules name devices, which no question asks for. */
    private static Parser withoutDevices() {
        try {
            String rules = IOUtils.resourceToString("/ua_parser/regexes.yaml", UTF_8);
            return new Parser(IOUtils.toInputStream(
                    rules.substring(0, rules.indexOf(DEVICE_RULES)) + DEVICE_RULES + " []", UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Some rules take a piece of the agent as the name, so its secrets go first. */
    private static String cut(String agent) {
        String hidden = Secrets.hide(agent);
        return hidden.substring(0, Math.min(hidden.length(), LONGEST));
    }
}
