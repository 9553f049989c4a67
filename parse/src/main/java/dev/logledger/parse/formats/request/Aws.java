package dev.logledger.parse.formats.request;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.Format.About;
import dev.logledger.parse.formats.Format.Kind;
import dev.logledger.parse.formats.field.Addresses;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.Filling;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Requests;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.field.Variable.FillResult;
import dev.logledger.parse.formats.field.Variable.Shape;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.time.Durations;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.row.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The access logs of AWS's load balancers and of S3. */
public final class Aws {
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,18}+Z?";
    private static final String TIMES_TO_AGENT =
            " request_processing_time target_processing_time response_processing_time elb_status_code target_status_code received_bytes sent_bytes request";

    private static final Pattern HOST_AND_ODD_TARGET = Pattern.compile("(.*):\\d+([*-])");

    /** AWS writes {@code address:port} without brackets, even for IPv6. */
    private static final Variable CLIENT = new Variable(Shape.WORD, "an address and port", Column.IP, Aws::client);

    private static final Vocabulary BALANCER = Vocabulary.EMPTY
            .with(Variables.TIME, "time")
            .with(CLIENT, "client")
            .with(Variables.STATUS, "elb_status_code")
            .with(Variables.BYTE_COUNT_IF_KNOWN, "sent_bytes")
            .with(new Variable(Shape.TEXT, "a request", Column.METHOD, Aws::request), "request")
            .with(Variables.AGENT, "user_agent");

    public static final Format ALB = new SpacedFormat(
            new About(
                    "alb",
                    1,
                    Kind.REQUESTS,
                    "AWS Application Load Balancer",
                    "https 2024-05-12T14:22:01.500000Z app/shop/50dc6c495c0c9188 192.0.2.1:50312 10.1.0.7:80 0.000 0.012 0.000 200 200 310 5123 \"GET https://example.com:443/docs?page=2 HTTP/1.1\" \"curl/8.5.0\" TLS_AES_128_GCM_SHA256 TLSv1.3 - \"Root=1-6640d089-36d228ad5d99923122bbe354\" \"example.com\" \"-\" 0 2024-05-12T14:22:01.488000Z \"forward\" \"-\" \"-\" \"10.1.0.7:80\" \"200\" \"-\" \"-\" TID_9f0c2a6be41d47d3a8a1c5de07b3f912"),
            Pattern.compile("(?:https?|h2|h3|grpcs|wss?) " + TIME + " \\S"),
            SpacedFormat.fields("type time elb client target" + TIMES_TO_AGENT + """
                     user_agent ssl_cipher ssl_protocol target_group_arn trace_id=" domain_name=" chosen_cert_arn="
                    matched_rule_priority request_creation_time=\\S+Z actions_executed=" redirect_url=" error_reason="
                    target_port_list=" target_status_code_list=" classification=" classification_reason="
                    conn_trace_id=-|".*|(TID_\\w+) transformed_host=" transformed_uri=" request_transform_status="
                    """),
            BALANCER,
            Aws::addUpTimes);

    public static final Format ELB = new SpacedFormat(
            new About(
                    "elb",
                    1,
                    Kind.REQUESTS,
                    "AWS Classic Load Balancer",
                    "2024-05-12T14:22:01.500000Z shop 192.0.2.1:50312 10.1.0.7:80 0.000073 0.011870 0.000057 200 200 0 5123 \"GET http://example.com:80/docs?page=2 HTTP/1.1\" \"curl/8.5.0\" - -"),
            Pattern.compile(
                    TIME + " [\\w-]{1,64}+ [\\p{XDigit}.:\\[\\]]{1,50}:\\d{1,5} (?:-|\\S{1,50}:\\d{1,5}) -?\\d"),
            SpacedFormat.fields("time elb client target" + TIMES_TO_AGENT
                    + "=\" user_agent=\" ssl_cipher ssl_protocol=-|SSLv\\d|TLSv1(?:\\.\\d)?"),
            BALANCER,
            Aws::addUpTimes);

    public static final Format NLB = new SpacedFormat(
            new About(
                    "nlb",
                    1,
                    Kind.REQUESTS,
                    "AWS Network Load Balancer",
                    "tls 2.0 2024-05-12T14:22:01 net/shop/c6e77e28c25b2234 g3d4b5e8bb8464cd 192.0.2.1:50312 10.1.0.7:443 12 2 310 5123 - - - ECDHE-RSA-AES128-SHA tlsv12 - example.com h2 h2 \"h2\",\"http/1.1\" 2024-05-12T14:22:00"),
            Pattern.compile("tls \\d\\.\\d " + TIME + " \\S"),
            SpacedFormat.fields("""
                    type version time elb listener client destination connection_time tls_handshake_time received_bytes sent_bytes
                    incoming_tls_alert chosen_cert_arn chosen_cert_serial tls_cipher tls_protocol_version tls_named_group
                    domain_name=- alpn_fe_protocol alpn_be_protocol alpn_client_preference_list=-|".*
                    tls_connection_creation_time=\\S+T\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+Z|Z)?
                    """),
            BALANCER.with(Variables.MILLISECONDS, "connection_time").with(Variables.HOST, "domain_name"),
            (pairs, row) -> {});

    public static final Format S3 = new SpacedFormat(
            new About(
                    "s3",
                    1,
                    Kind.REQUESTS,
                    "Amazon S3 server access log",
                    "6c1f0e7a9b3d4c58a2e6f1b7d9c0a4e85f3b2d6c7e1a9048b5d3f2c6e7a1b904 shop-assets [12/May/2024:14:22:01 +0000] 192.0.2.1 - 3E57427F3A1B2C4D REST.GET.OBJECT docs \"GET /docs?page=2 HTTP/1.1\" 200 - 5123 5123 12 11 \"-\" \"curl/8.5.0\" - k3Vx9w== - TLS_AES_128_GCM_SHA256 - shop-assets.s3.amazonaws.com TLSv1.3 - -"),
            Pattern.compile("\\w{20,64}+ [\\w.-]{3,255}+ \\[\\d\\d/"),
            SpacedFormat.fields("""
                    bucket_owner bucket time remote_ip requester request_id operation key request status error_code bytes_sent
                    object_size total_time turn_around_time referer user_agent version_id=-|null|[\\w.]{32} host_id signature_version
                    cipher_suite authentication_type host_header tls_version=-|TLS[vV]1\\.\\d access_point_arn=-|arn:.*:accesspoint/.+  acl_required=-|Yes
                    source_region=-|[a-z-]+-\\d
                    """),
            Vocabulary.EMPTY
                    .with(Variables.TIME, "time")
                    .with(Variables.CLIENT, "remote_ip")
                    .with(Variables.USER, "requester")
                    .with(Variables.REQUEST, "request")
                    .with(Variables.STATUS, "status")
                    .with(Variables.BYTE_COUNT, "bytes_sent")
                    .with(Variables.MILLISECONDS, "total_time")
                    .with(Variables.REFERRER, "referer")
                    .with(Variables.AGENT, "user_agent")
                    .with(Variables.HOST, "host_header"),
            (pairs, row) -> {});

    private Aws() {}

    private static FillResult client(Filling filling, int from, int to) {
        int colon = Addresses.portColon(filling.bytes(), from, to);
        if (colon == to || !Clients.fill(filling.row, filling.bytes(), from, colon)) {
            return filling.isAbsent(from, to) ? FillResult.FILLED : FillResult.IMPOSSIBLE;
        }
        filling.row.fields().put("remote_port", filling.bytes(), colon + 1, to);
        return FillResult.FILLED;
    }

    /** A TCP connection has {@code - - -}, and a bad request {@code - http://host:80- -}. */
    private static FillResult request(Filling filling, int from, int to) {
        if (!filling.line.text(from, to).strip().equals("- - -")) {
            Requests.fill(filling.row, filling.line, from, to, Escaping.NONE);
        }
        filling.row.setWholeUrl(null);
        // The balancer puts its own scheme, host and port before the target, also before a star or a dash.
        Matcher host = HOST_AND_ODD_TARGET.matcher(filling.row.has(Column.HOST) ? filling.row.text(Column.HOST) : "");
        if (host.matches()) {
            filling.row.setText(Column.HOST, Bytes.of(host.group(1)));
            filling.row.remove(Column.PATH);
            if (host.group(2).equals("*")) {
                filling.row.setText(Column.PATH, Bytes.of("*"));
            }
        }
        return FillResult.FILLED;
    }

    /** Sets the duration to the sum of the three processing times, unless one is -1 because no target answered. */
    private static void addUpTimes(Pairs pairs, Row row) {
        BigDecimal total = BigDecimal.ZERO;
        for (String name : List.of("request_processing_time", "target_processing_time", "response_processing_time")) {
            Pairs.Pair seconds = pairs.named(name);
            double milliseconds = seconds == null
                    ? -1
                    : Durations.milliseconds(seconds.bytes, seconds.from, seconds.to, Durations.SECONDS);
            if (milliseconds < 0) {
                return;
            }
            total = total.add(BigDecimal.valueOf(milliseconds));
        }
        row.setReal(Column.DURATION_MS, total.doubleValue());
    }
}
