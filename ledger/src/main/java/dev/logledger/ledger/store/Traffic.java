package dev.logledger.ledger.store;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What counts as an asset and a bot. The views and the report share it, so that they agree. */
public final class Traffic {

    static final String REQUESTS_VIEW = "CREATE VIEW requests AS SELECT * FROM logs WHERE is_request;";

    private static final Set<String> ASSETS = new TreeSet<>(List.of(
            "css js mjs map png jpg jpeg gif svg ico webp avif woff woff2 ttf otf eot mp3 mp4 webm wasm webmanifest"
                    .split(" ")));
    private static final List<String> BOT_WORDS = List.of(
            "bot",
            "crawl",
            "spider",
            "slurp",
            "+http",
            "facebookexternalhit",
            "headless",
            "googleother",
            "google-",
            "-google",
            "externalagent");
    private static final String PHONE_MAKER = "cubot";

    private Traffic() {}

    public static boolean isAsset(String path) {
        int dot = path.lastIndexOf('.');
        return dot >= 0 && ASSETS.contains(path.substring(dot + 1).toLowerCase(Locale.ROOT));
    }

    public static boolean isBot(String agent) {
        String lower = agent.toLowerCase(Locale.ROOT);
        return BOT_WORDS.stream().anyMatch(lower::contains) && !lower.contains(PHONE_MAKER);
    }

    /** Returns the SQL that creates the views. It uses only built-in functions, so any SQLite client can query them. */
    static String views() {
        return """
                %s
                CREATE VIEW page_views AS SELECT * FROM requests
                  WHERE coalesce(status, 0) < 400 AND path IS NOT NULL AND NOT (%s)
                  AND (user_agent IS NULL OR NOT (%s) OR user_agent LIKE '%%%s%%');
                CREATE VIEW error_rates AS
                  SELECT substr(timestamp, 1, 13) || ':00:00Z' AS hour, count(*) AS requests,
                    count(CASE WHEN status BETWEEN 500 AND 599 THEN 1 END) AS server_errors,
                    count(CASE WHEN status BETWEEN 400 AND 499 THEN 1 END) AS client_errors,
                    1.0 * count(CASE WHEN status BETWEEN 500 AND 599 THEN 1 END) / count(*) AS server_error_rate
                  FROM requests WHERE timestamp IS NOT NULL GROUP BY 1 ORDER BY 1;
                CREATE VIEW top_pages AS
                  SELECT host, path, count(*) AS requests, CAST(total(bytes) AS INTEGER) AS bytes FROM page_views GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2;
                CREATE VIEW daily_visitors AS
                  SELECT day, count(*) AS visitors, sum(views) AS page_views
                  FROM (SELECT substr(timestamp, 1, 10) AS day, count(*) AS views FROM page_views
                        WHERE timestamp IS NOT NULL GROUP BY 1, ip, user_agent)
                  GROUP BY 1 ORDER BY 1;
                """.formatted(
                        REQUESTS_VIEW,
                        anyOf("path LIKE '%%.%s'", ASSETS),
                        anyOf("user_agent LIKE '%%%s%%'", BOT_WORDS),
                        PHONE_MAKER);
    }

    private static String anyOf(String condition, Collection<String> values) {
        return values.stream().map(condition::formatted).collect(Collectors.joining(" OR "));
    }
}
