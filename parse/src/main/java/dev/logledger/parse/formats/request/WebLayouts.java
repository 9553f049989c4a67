package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.LayoutFormat;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.field.Variable.FillResult;
import dev.logledger.parse.formats.field.Variable.Shape;
import dev.logledger.parse.formats.field.Variables;
import java.util.Map;
import java.util.regex.Pattern;

/** The stock layouts of nginx, Apache, ingress-nginx and Traefik. */
public final class WebLayouts {
    private static final String COMMON_TEMPLATE =
            "$remote_addr $ident $remote_user [$time_local] \"$request\" $status $body_bytes_sent";
    private static final String COMBINED_TEMPLATE = COMMON_TEMPLATE + " \"$http_referer\" \"$http_user_agent\"";
    private static final String COMMON_SAMPLE =
            "192.0.2.1 - - [12/May/2024:14:22:01 +0000] \"GET /docs?page=2 HTTP/1.1\" 200 5123";
    private static final String COMBINED_SAMPLE = COMMON_SAMPLE + " \"https://example.com/\" \"curl/8.5.0\"";
    /** Matches a truncated nginx request id (32 hex digits) or UUID. Any other id may have come from a client. */
    private static final Pattern CUT_ID = Pattern.compile("\\p{XDigit}{0,31}|\\p{XDigit}{8}-[\\p{XDigit}-]{0,26}|:");

    public static final Format COMMON =
            LayoutFormat.builtIn("common", 1, "Apache and NCSA common", COMMON_TEMPLATE, Map.of(), COMMON_SAMPLE);
    public static final Format COMBINED = LayoutFormat.builtIn(
            "combined", 1, "nginx and Apache combined", COMBINED_TEMPLATE, Map.of(), COMBINED_SAMPLE);
    public static final Format MAIN = LayoutFormat.builtIn(
            "main",
            1,
            "nginx's main: combined and X-Forwarded-For",
            COMBINED_TEMPLATE + " \"$http_x_forwarded_for\"",
            Map.of(),
            COMBINED_SAMPLE + " \"203.0.113.7\"");
    public static final Format VHOST_COMBINED = LayoutFormat.builtIn(
            "vhost_combined",
            1,
            "Apache's combined after the virtual host",
            "$vhost " + COMBINED_TEMPLATE,
            Map.of("vhost", Variables.HOST_AND_PORT),
            "example.com:443 " + COMBINED_SAMPLE);
    public static final Format INGRESS_NGINX = LayoutFormat.builtIn(
            "ingress_nginx",
            1,
            "The ingress-nginx controller's default",
            COMBINED_TEMPLATE
                    + " $request_length $request_time [$proxy_upstream_name] [$proxy_alternative_upstream_name] $upstream_addr $upstream_response_length $upstream_response_time $upstream_status $req_id",
            Map.of("req_id", new Variable(Shape.WORD, "a whole request id", null, WebLayouts::requestId)),
            COMBINED_SAMPLE
                    + " 310 0.012 [shop-web-80] [] 10.1.0.7:8080 5123 0.011 200 9f0c2a6be41d47d3a8a1c5de07b3f912");
    public static final Format TRAEFIK = LayoutFormat.builtIn(
            "traefik",
            1,
            "Traefik's common format",
            COMBINED_TEMPLATE + " $request_count $router $service_url ${request_time_ms}ms",
            Map.of("router", quotedOrDash("router"), "service_url", quotedOrDash("service_url")),
            COMBINED_SAMPLE + " 42 \"web@docker\" \"http://10.1.0.7:80\" 12ms");

    private WebLayouts() {}

    /** Traefik leaves the quotes off a request that matched no router. */
    private static Variable quotedOrDash(String name) {
        Variable.Filler field = Variables.field(name, Shape.TEXT).filler();
        return new Variable(Shape.TEXT, "a quoted " + name + " or -", null, (filling, from, to) -> {
            boolean quoted = to - from >= 2
                    && filling.bytes()[from] == '"'
                    && Bytes.indexOf(filling.bytes(), from + 1, to, '"') == to - 1;
            return quoted
                    ? field.fill(filling, from + 1, to - 1)
                    : filling.isAbsent(from, to) ? FillResult.FILLED : FillResult.MISPLACED;
        });
    }

    private static FillResult requestId(Filling filling, int from, int to) {
        if (to - from != 32 && CUT_ID.matcher(filling.line.text(from, to)).matches()) {
            return FillResult.CUT;
        }
        if (!filling.isAbsent(from, to)) {
            filling.row.fields().put("req_id", filling.bytes(), from, to);
        }
        return FillResult.FILLED;
    }
}
