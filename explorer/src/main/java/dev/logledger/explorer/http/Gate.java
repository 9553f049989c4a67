package dev.logledger.explorer.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Lets in only the browser that was given the token, and sets the headers that confine the page. */
public final class Gate extends Handler.Wrapper {
    private static final String TOKEN = "token";
    private static final int TOKEN_BYTES = 24;

    /**
     * A site that points its own name at the loopback address still sends that name. Any port is accepted, since an SSH
     * tunnel may change it.
     */
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types tables",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cache-Control",
            "no-store");

    private final String token;

    public Gate() {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        token = HexFormat.of().formatHex(random);
    }

    public String tokenParameter() {
        return TOKEN + "=" + token;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        HEADERS.forEach(response.getHeaders()::put);
        if (!OWN_HOST.matcher(Objects.toString(request.getHeaders().get(HttpHeader.HOST), ""))
                .matches()) {
            return ErrorResponse.send(
                    HttpStatus.FORBIDDEN_403,
                    "The explorer answers only at 127.0.0.1 and localhost.",
                    response,
                    callback);
        }
        if (!HttpMethod.GET.is(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, HttpMethod.GET.asString());
            return ErrorResponse.send(
                    HttpStatus.METHOD_NOT_ALLOWED_405, "The explorer only reads.", response, callback);
        }
        if (!hasReadableQuery(request)) {
            return ErrorResponse.send(
                    HttpStatus.BAD_REQUEST_400,
                    "The address has a % that starts no valid escape; write %25 for a percent sign.",
                    response,
                    callback);
        }
        boolean isPage = Request.getPathInContext(request).equals("/");
        if (isPage && isToken(Request.extractQueryParameters(request).getValue(TOKEN))) {
            return moveTokenToCookie(request, response, callback);
        }
        if (!hasCookie(request)) {
            return ErrorResponse.send(
                    HttpStatus.FORBIDDEN_403,
                    "Open the address that 'logledger serve' printed. It has a new token at each start.",
                    response,
                    callback);
        }
        if (!isPage && isFromAnotherPage(request)) {
            return ErrorResponse.send(
                    HttpStatus.FORBIDDEN_403, "Only the explorer's own page may ask this.", response, callback);
        }
        return super.handle(request, response, callback);
    }

    private static boolean hasReadableQuery(Request request) {
        try {
            Request.extractQueryParameters(request);
            return true;
        } catch (RuntimeException badEscape) {
            return false;
        }
    }

    private boolean moveTokenToCookie(Request request, Response response, Callback callback) {
        Response.addCookie(
                response,
                HttpCookie.build(cookieName(request), token)
                        .path("/")
                        .httpOnly(true)
                        .sameSite(HttpCookie.SameSite.LAX)
                        .build());
        String rest = Stream.of(request.getHttpURI().getQuery().split("&"))
                .filter(parameter -> !parameter.startsWith(TOKEN + "="))
                .collect(Collectors.joining("&"));
        response.setStatus(HttpStatus.SEE_OTHER_303);
        response.getHeaders().put(HttpHeader.LOCATION, rest.isEmpty() ? "/" : "/?" + rest);
        callback.succeeded();
        return true;
    }

    private boolean hasCookie(Request request) {
        return Request.getCookies(request).stream()
                .anyMatch(cookie -> cookie.getName().equals(cookieName(request)) && isToken(cookie.getValue()));
    }

    /** All ports of a host share their cookies, so two explorers need two names. */
    private static String cookieName(Request request) {
        return "logledger-" + Request.getServerPort(request);
    }

    /** A page on another local port counts as the same site, so the browser would send the cookie for it. */
    private static boolean isFromAnotherPage(Request request) {
        String site = request.getHeaders().get("Sec-Fetch-Site");
        return site != null && !site.equals("same-origin") && !site.equals("none");
    }

    private boolean isToken(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
