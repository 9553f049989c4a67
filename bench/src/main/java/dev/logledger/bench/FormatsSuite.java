package dev.logledger.bench;

import dev.logledger.bench.Bench.Log;
import dev.logledger.bench.Workload.Style;
import java.util.List;
import java.util.stream.IntStream;

/** logledger alone, on each kind of work. */
final class FormatsSuite {
    private static final int SMALL_FILES = 3000;
    private static final String GROK_PIPELINE =
            "pipeline: {processors: [grok: {expressions: ['%{COMBINEDAPACHELOG}']}]}";

    private FormatsSuite() {}

    static List<Contender> contenders(Bench bench) {
        int lines = bench.lines();
        Log combined = bench.log("combined", lines, Style.COMBINED);
        Log application = bench.log("application", lines, Style.APPLICATION_JSON);
        Workload workload = new Workload(bench.seed());
        long manyRows = IntStream.range(0, SMALL_FILES)
                .mapToLong(i ->
                        bench.log("many/" + i, 20, Style.COMBINED, workload).rows())
                .sum();
        Contender load = bench.load("combined", combined);
        return List.of(
                load,
                load.continuing("again, nothing new"),
                new Contender("", List.of(bench.launcher(), "report", "--html", "report.html"), load.check())
                        .continuing("then `report --html`"),
                new Contender("", List.of(bench.launcher(), "verify", "--all"), load.check())
                        .continuing("then `verify --all`"),
                new Contender("", List.of(bench.launcher(), "replay", "--all"), load.check())
                        .continuing("then `replay --all`"),
                bench.load("combined, `--no-raw`", combined, "--no-raw"),
                bench.load("combined, as a `--log-format`", combined, "--log-format", Workload.COMBINED_DIRECTIVE),
                bench.load("combined, through grok", combined, "--pipeline", bench.config("grok.yaml", GROK_PIPELINE)),
                bench.load(
                        "a `--log-format` with two more values",
                        bench.log("timed", lines, Style.TIMED),
                        "--log-format",
                        Workload.TIMED_DIRECTIVE),
                bench.load("nginx as JSON", bench.log("nginx-json", lines, Style.NGINX_JSON)),
                bench.load("an application's JSON lines", application),
                bench.load(
                        "the same through a Bloblang mapping with a fallback",
                        new Log(application.path(), lines),
                        "--pipeline",
                        bench.config("fallback.yaml", Workload.FALLBACK_PIPELINE)),
                bench.load(
                        "a three-level CLS pipeline",
                        bench.log("nested", lines, Style.NESTED),
                        "--pipeline",
                        bench.config("nested.json", Workload.NESTED_PIPELINE)),
                bench.load("1,000 lines", bench.log("small", 1000, Style.COMBINED)),
                bench.load("3,000 files of 20 lines", new Log(bench.folder().resolve("many"), manyRows)));
    }
}
