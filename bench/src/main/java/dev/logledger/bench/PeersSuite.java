package dev.logledger.bench;

import dev.logledger.bench.Bench.Log;
import dev.logledger.bench.Contender.Check;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** logledger, with its defaults, against what people use instead. lnav and GoAccess take part if they are installed. */
final class PeersSuite {
    private PeersSuite() {}

    static List<Contender> contenders(Bench bench) {
        Log log = bench.log("combined", bench.lines(), Workload.Style.COMBINED);
        Log packed = gzip(log);
        Log five = bench.log("five", 5, Workload.Style.COMBINED);
        return Stream.of(
                        bench.load("logledger", log),
                        duckDb("DuckDB", log),
                        new Contender(
                                "a regex and JDBC" + log.size(),
                                Bench.java(RegexLoader.class, log.path().toString(), "{out}/logs.db"),
                                Check.sqlite(log.rows()).roughly()),
                        lnav("lnav", log),
                        new Contender(
                                "GoAccess" + log.size(),
                                List.of(
                                        "goaccess",
                                        log.path().toString(),
                                        "--log-format=COMBINED",
                                        "-o",
                                        "report.json"),
                                Check.duckDb("SELECT general.valid_requests FROM '{out}/report.json'", log.rows())
                                        .roughly()),
                        bench.load("logledger, gzip", packed),
                        duckDb("DuckDB, gzip", packed),
                        lnav("lnav, gzip", packed),
                        bench.load("logledger, five lines", five),
                        duckDb("DuckDB, five lines", five))
                .filter(contender -> isInstalled(contender.command().get(0)))
                .toList();
    }

    private static Contender duckDb(String name, Log log) {
        return DuckDbPeer.contender(name, DuckDbPeer.Work.LOAD, log);
    }

    private static Contender lnav(String name, Log log) {
        return new Contender(
                name + log.size(),
                List.of(
                        "lnav",
                        "-n",
                        "-c",
                        ";SELECT sc_status, count(*) AS n FROM access_log GROUP BY 1",
                        "-c",
                        ":write-csv-to statuses.csv",
                        log.path().toString()),
                Check.duckDb("SELECT sum(n)::BIGINT FROM '{out}/statuses.csv'", log.rows())
                        .roughly(),
                false,
                Map.of("HOME", "{out}"));
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder).resolve(program)));
    }

    private static Log gzip(Log log) {
        Path packed = Path.of(log.path() + ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed), 1 << 16)) {
            Files.copy(log.path(), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Log(packed, log.rows());
    }
}
