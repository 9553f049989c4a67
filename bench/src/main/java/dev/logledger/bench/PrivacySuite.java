package dev.logledger.bench;

import dev.logledger.bench.Bench.Log;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Redaction and erasure, beside the plain load that they are measured against. */
final class PrivacySuite {

    private PrivacySuite() {}

    static List<Contender> contenders(Bench bench) {
        Log log = bench.log("combined", bench.lines(), Workload.Style.COMBINED);
        Map.Entry<String, Long> client = medianClient(log);
        return List.of(
                bench.load(
                        "`--anonymize-ip` and `--redact`", log, "--anonymize-ip", "--redact", "session,token,password"),
                bench.load("a plain load", log),
                new Contender(
                                "",
                                List.of(bench.launcher(), "erase", "--ip", client.getKey(), "--yes"),
                                Contender.Check.sqlite(log.rows() - client.getValue()))
                        .continuing("then `erase --ip`, of " + client.getValue() + " rows"));
    }

    /** Returns the client of a typical request, and its number of rows. Half of the requests are from busier clients. */
    private static Map.Entry<String, Long> medianClient(Log log) {
        Map<String, Long> rows = new HashMap<>();
        try (Stream<String> lines = Files.lines(log.path())) {
            // Only a whole line has the six quotes of the combined format.
            lines.filter(line ->
                            line.chars().filter(character -> character == '"').count() == 6)
                    .forEach(line -> rows.merge(line.substring(0, line.indexOf(' ')), 1L, Long::sum));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Iterator<Map.Entry<String, Long>> busiestFirst = rows.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .iterator();
        Map.Entry<String, Long> client = busiestFirst.next();
        for (long passed = client.getValue(); passed < log.rows() / 2; passed += client.getValue()) {
            client = busiestFirst.next();
        }
        return client;
    }
}
