package dev.logledger.parse.formats.field;

import static dev.logledger.parse.formats.field.Variables.AGENT;
import static dev.logledger.parse.formats.field.Variables.BYTE_COUNT;
import static dev.logledger.parse.formats.field.Variables.CLIENT;
import static dev.logledger.parse.formats.field.Variables.EPOCH;
import static dev.logledger.parse.formats.field.Variables.HOST;
import static dev.logledger.parse.formats.field.Variables.LEVEL;
import static dev.logledger.parse.formats.field.Variables.MESSAGE;
import static dev.logledger.parse.formats.field.Variables.METHOD;
import static dev.logledger.parse.formats.field.Variables.MICROSECONDS;
import static dev.logledger.parse.formats.field.Variables.MILLISECONDS;
import static dev.logledger.parse.formats.field.Variables.PATH;
import static dev.logledger.parse.formats.field.Variables.PROTOCOL;
import static dev.logledger.parse.formats.field.Variables.QUERY;
import static dev.logledger.parse.formats.field.Variables.REFERRER;
import static dev.logledger.parse.formats.field.Variables.REQUEST;
import static dev.logledger.parse.formats.field.Variables.SECONDS;
import static dev.logledger.parse.formats.field.Variables.STATUS;
import static dev.logledger.parse.formats.field.Variables.TARGET;
import static dev.logledger.parse.formats.field.Variables.TIME;
import static dev.logledger.parse.formats.field.Variables.USER;

import dev.logledger.parse.row.Column;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a format logs values that have a column. Of two names for one column, the earlier wins and the
 * other goes to {@code fields}. Names match in any letter case. Immutable.
 */
public final class Vocabulary {
    public static final Vocabulary EMPTY = new Vocabulary(Map.of(), name -> null);

    /** nginx's variables. Apache's directives are translated to them. */
    public static final Vocabulary NGINX = EMPTY.with(CLIENT, "remote_addr")
            .with(USER, "remote_user")
            .with(TIME, "time_local time_iso8601")
            .with(EPOCH, "msec")
            .with(REQUEST, "request")
            .with(METHOD, "request_method")
            .with(TARGET, "request_uri")
            .with(PATH, "uri document_uri")
            .with(QUERY, "args query_string")
            .with(PROTOCOL, "server_protocol")
            .with(STATUS, "status")
            .with(BYTE_COUNT, "body_bytes_sent bytes_sent")
            .with(REFERRER, "http_referer http_referrer")
            .with(AGENT, "http_user_agent")
            .with(HOST, "host http_host server_name")
            .with(MICROSECONDS, "request_time_us")
            .with(MILLISECONDS, "request_time_ms")
            .with(SECONDS, "request_time")
            .withForwardedFor("http_x_forwarded_for proxy_add_x_forwarded_for");

    private static final String TIME_NAMES =
            "@timestamp timestamp time ts @t t datetime date asctime __realtime_timestamp timemillis";

    /** The common JSON keys for nginx's variables, and Cloudflare's names. */
    public static final Vocabulary WEB = NGINX.with(
                    CLIENT, "remote_ip client_ip clientip remoteip remoteaddr remote_address client_addr client ip")
            .with(USER, "user username")
            .with(TIME, TIME_NAMES + " start_time edgestarttimestamp at")
            .with(REQUEST, "req request_line")
            .with(METHOD, "method http_method verb clientrequestmethod")
            .with(TARGET, "uri path url request_path request_url clientrequesturi")
            .with(QUERY, "query request_query")
            .with(PROTOCOL, "protocol proto request_proto request_protocol clientrequestprotocol")
            .with(STATUS, "status_code statuscode response_code response_status http_status edgeresponsestatus")
            .with(BYTE_COUNT, "bytes size body_sent response_size response_bytes edgeresponsebytes")
            .with(REFERRER, "referer referrer clientrequestreferer")
            .with(AGENT, "user_agent useragent user-agent agent ua clientrequestuseragent")
            .with(HOST, "vhost request_host authority clientrequesthost")
            .with(MILLISECONDS, "duration_ms")
            .withForwardedFor("x_forwarded_for x-forwarded-for x_forward_for forwarded_for forwardedfor xff");

    /** The names that pino, bunyan, zap, logrus, slog, logstash, ECS, Serilog, Python and journald use. */
    public static final Vocabulary APPLICATION = EMPTY.with(
                    TIME,
                    TIME_NAMES
                            + " time_iso8601 eventtime event_time logtime log_time time_stamp timegenerated timeunixnano time_unix_nano _time created_at")
            .with(
                    LEVEL,
                    "levelname level_name level lvl severity log.level loglevel log_level @l @level severitytext severity_text @fields.level")
            .with(
                    MESSAGE,
                    "message msg @message @m @mt renderedmessage messagetemplate short_message textpayload fields.message @fields.message jsonpayload.message jsonpayload.msg");

    /** @param rank lower wins */
    public record Term(Variable variable, int rank) {}

    private final Map<String, Term> terms;

    private final Function<String, @Nullable Term> otherwise;

    private Vocabulary(Map<String, Term> terms, Function<String, @Nullable Term> otherwise) {
        this.terms = terms;
        this.otherwise = otherwise;
    }

    /** Returns a copy that looks up any other name with {@code lookUp}. */
    public Vocabulary orElse(Function<String, @Nullable Term> lookUp) {
        return new Vocabulary(terms, lookUp);
    }

    /** As {@link #with}, for one name that may hold spaces. */
    public Vocabulary withName(Variable variable, String name) {
        return with(any -> variable, List.of(name));
    }

    /** Returns a copy with these space-separated names added at the lowest precedence. A known name is redefined. */
    public Vocabulary with(Variable variable, String names) {
        return with(name -> variable, List.of(names.split(" ")));
    }

    public Vocabulary withForwardedFor(String names) {
        return with(Variables::forwardedFor, List.of(names.split(" ")));
    }

    public @Nullable Term term(String name) {
        Term term = terms.get(name.toLowerCase(Locale.ROOT));
        return term != null ? term : otherwise.apply(name);
    }

    /** The columns that these names fill. */
    public Set<Column> columns() {
        Set<Column> columns = EnumSet.noneOf(Column.class);
        terms.values().forEach(term -> columns.addAll(term.variable().columns()));
        return columns;
    }

    public Set<String> names() {
        return terms.keySet();
    }

    private Vocabulary with(Function<String, Variable> variable, List<String> names) {
        Map<String, Term> more = new HashMap<>(terms);
        int rank = terms.values().stream().mapToInt(Term::rank).max().orElse(0);
        for (String name : names) {
            more.put(name.toLowerCase(Locale.ROOT), new Term(variable.apply(name), ++rank));
        }
        return new Vocabulary(more, otherwise);
    }
}
