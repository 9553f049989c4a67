package dev.logledger.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A shop's seeded access log over a quarter of a year. Visitors keep their address and browser for a visit, and fetch
 * pages, assets and carts, whose paths hardly ever recur. Crawlers and a monitor call too. No line is cut.
 */
final class SiteTraffic {
    static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    static final Duration LENGTH = Duration.ofDays(90);

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss xx", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final List<String> CRAWLERS = List.of(
            "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
            "Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)",
            "DuckDuckBot/1.1; (+http://duckduckgo.com/duckduckbot.html)");
    private static final List<String> ENTRANCES =
            List.of("-", "https://duckduckgo.com/", "https://www.bing.com/", "https://forum.example.net/t/41");
    private static final int VISITS_AT_ONCE = 30;
    private static final int REQUESTS_PER_VISIT = 14;

    private record Visit(String client, String agent, String referrer) {}

    private final SplittableRandom random;
    private final Workload values;
    private final Visit[] visits = new Visit[VISITS_AT_ONCE];

    SiteTraffic(long seed) {
        random = new SplittableRandom(seed);
        values = new Workload(seed);
        Arrays.setAll(visits, i -> newVisit());
    }

    /** Writes lines that are spread evenly over a time. */
    Bench.Log write(Path file, int lines, Instant start, Duration length) {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long line = 0; line < lines; line++) {
                out.write(nextLine(start.plusSeconds(line * length.toSeconds() / lines)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Bench.Log(file, lines);
    }

    private String nextLine(Instant time) {
        int place = random.nextInt(VISITS_AT_ONCE);
        visits[place] = random.nextInt(REQUESTS_PER_VISIT) == 0 ? newVisit() : visits[place];
        Visit visit = visits[place];
        int dice = random.nextInt(100);
        String path = dice < 45
                ? "/assets/" + random.nextInt(1500) + ".css"
                : dice < 54 ? "/carts/" + random.nextInt(1 << 26) : values.page();
        if (dice >= 98) {
            visit = new Visit("10.9.0.1", "Uptime-Kuma/1.23.11", "-");
            path = "/ping";
        } else if (dice >= 90) {
            visit = new Visit("198.51.100." + random.nextInt(90), CRAWLERS.get(random.nextInt(CRAWLERS.size())), "-");
        } else if (dice >= 54) {
            visits[place] = new Visit(visit.client, visit.agent, "https://example.org" + path);
        }
        int luck = random.nextInt(1000);
        return visit.client + " - - [" + TIME.format(time) + "] \"GET " + path + " HTTP/2.0\" "
                + (luck < 4 ? 503 : luck < 25 ? 404 : luck < 90 ? 304 : 200) + " " + random.nextInt(90_000) + " \""
                + visit.referrer + "\" \"" + visit.agent + "\"\n";
    }

    /** Two in three visitors have not been here lately. */
    private Visit newVisit() {
        return new Visit(
                random.nextInt(3) == 0
                        ? values.regularClient()
                        : "10." + random.nextInt(6) + "." + random.nextInt(256) + "." + random.nextInt(256),
                values.usualAgent(),
                ENTRANCES.get(random.nextInt(ENTRANCES.size())));
    }
}
