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
        List<Map.Entry<String, Long>> clients = busiestFirst(log);
        Map.Entry<String, Long> median = clients.get(clients.size() / 2);
        Map.Entry<String, Long> busy = ofMedianRequest(clients, log);
        return List.of(
                bench.load(
                        "`--anonymize-ip` and `--redact`", log, "--anonymize-ip", "--redact", "token,password,email"),
                bench.load("a plain load", log),
                erase(bench, "the median client", median, log.rows()),
                erase(bench, "a busy client", busy, log.rows() - median.getValue()));
    }

    private static Contender erase(Bench bench, String name, Map.Entry<String, Long> client, long rowsBefore) {
        return new Contender(
                        "",
                        List.of(bench.launcher(), "erase", "--ip", client.getKey(), "--yes"),
                        Contender.Check.sqlite(rowsBefore - client.getValue()))
                .continuing("then `erase --ip` of " + name + ", with " + client.getValue() + " rows");
    }

    /** Returns each client with its number of rows. */
    private static List<Map.Entry<String, Long>> busiestFirst(Log log) {
        Map<String, Long> rows = new HashMap<>();
        try (Stream<String> lines = Files.lines(log.path())) {
            // Only a whole line has the six quotes of the combined format.
            lines.filter(line ->
                            line.chars().filter(character -> character == '"').count() == 6)
                    .forEach(line -> rows.merge(line.substring(0, line.indexOf(' ')), 1L, Long::sum));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .toList();
    }

    /** Half of the requests are from clients that are busier than this one. */
    private static Map.Entry<String, Long> ofMedianRequest(List<Map.Entry<String, Long>> clients, Log log) {
        Iterator<Map.Entry<String, Long>> busiestFirst = clients.iterator();
        Map.Entry<String, Long> client = busiestFirst.next();
        for (long passed = client.getValue(); passed < log.rows() / 2; passed += client.getValue()) {
            client = busiestFirst.next();
        }
        return client;
    }
}
