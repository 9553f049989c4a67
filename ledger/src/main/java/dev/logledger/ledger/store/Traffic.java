package dev.logledger.ledger.store;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What counts as a page, in Java and in SQL side by side, so that the commands and the views agree. */
public final class Traffic {
    private static final List<String> ASSETS = List.of(
            ".css .js .mjs .map .png .jpg .jpeg .gif .svg .ico .webp .avif .woff .woff2 .ttf .otf .eot .mp3 .mp4 .webm .wasm .webmanifest"
                    .split(" "));
    private static final List<String> FOR_MACHINES = List.of(
            "/robots.txt /sitemap.xml .rss .atom /feed /feed/ /rss /rss/ /atom /atom/ /feed.xml /rss.xml /atom.xml /index.xml /feed.json"
                    .split(" "));

    /** The SQL form of {@link #fetchesPage}. */
    public static final String FETCHES_PAGE = Stream.concat(ASSETS.stream(), FOR_MACHINES.stream())
            .map(end -> "path LIKE '%" + end + "'")
            .collect(Collectors.joining(
                    " OR ",
                    "method = 'GET' AND (status BETWEEN 200 AND 299 OR status = 304) AND path != '' AND NOT (",
                    ")"));

    private Traffic() {}

    /** Whether a request is a page view, provided that a person made it. */
    public static boolean fetchesPage(String method, int status, String path) {
        return method.equals("GET")
                && (status / 100 == 2 || status == 304)
                && !path.isEmpty()
                && !isAsset(path)
                && !endsWithAny(path, FOR_MACHINES);
    }

    public static boolean isAsset(String path) {
        return path.indexOf('.') >= 0 && endsWithAny(path, ASSETS);
    }

    private static boolean endsWithAny(String path, List<String> ends) {
        String lower = path.toLowerCase(Locale.ROOT);
        for (String end : ends) {
            if (lower.endsWith(end)) {
                return true;
            }
        }
        return false;
    }
}
