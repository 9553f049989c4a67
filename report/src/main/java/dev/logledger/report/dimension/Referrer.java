package dev.logledger.report.dimension;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A referrer's site and path.
 *
 * @param site in lower case, without {@code www.} or a port; empty if the referrer names none
 */
public record Referrer(String site, String path) {
    private static final Pattern URL =
            Pattern.compile("(?:[a-zA-Z][\\w+.-]*+://)?+(?:[^/?#@]*+@)?+(\\[[^]]*+]|[^/?#:]*+)(?::\\d*+)?+([^?#]*+)");

    public static Referrer of(String url) {
        Matcher parts = URL.matcher(url);
        return parts.lookingAt() ? new Referrer(siteOf(parts.group(1)), parts.group(2)) : new Referrer("", "");
    }

    public static String siteOf(String host) {
        String lower = host.toLowerCase(Locale.ROOT);
        return lower.startsWith("www.") ? lower.substring("www.".length()) : lower;
    }

    /** Whether it names a site other than the host that was asked. */
    public boolean isElsewhereThan(String host) {
        return !site.isEmpty() && !site.equals(siteOf(host));
    }
}
