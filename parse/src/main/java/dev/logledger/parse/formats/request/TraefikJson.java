package dev.logledger.parse.formats.request;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.field.Clients;
import dev.logledger.parse.formats.field.PairMapper;
import dev.logledger.parse.formats.field.Pairs;
import dev.logledger.parse.formats.field.Variables;
import dev.logledger.parse.formats.field.Vocabulary;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.formats.line.Signature;

/** Traefik's access log as JSON. */
public final class TraefikJson implements Format {
    private static final About ABOUT = new About(
            "traefik_json",
            2,
            Kind.REQUESTS,
            "Traefik's JSON format",
            "{\"ClientHost\":\"192.0.2.1\",\"DownstreamContentSize\":5123,\"DownstreamStatus\":200,\"Duration\":12000000,\"RequestHost\":\"example.com\",\"RequestMethod\":\"GET\",\"RequestPath\":\"/docs?page=2\",\"RequestProtocol\":\"HTTP/1.1\",\"StartUTC\":\"2024-05-12T14:22:01.5Z\"}");
    private static final Vocabulary VOCABULARY = Vocabulary.EMPTY
            .with(Variables.CLIENT.onlyIf(Clients::looksForwarded), "ClientHost")
            .with(Variables.CLIENT.onlyIf((bytes, from, to) -> bytes[from] != '@'), "ClientAddr")
            .with(Variables.USER, "ClientUsername")
            .with(Variables.TIME, "StartUTC StartLocal time")
            .with(Variables.METHOD, "RequestMethod")
            .with(Variables.TARGET, "RequestPath")
            .with(Variables.PROTOCOL, "RequestProtocol")
            .with(Variables.HOST, "RequestHost RequestAddr")
            .with(Variables.STATUS, "DownstreamStatus")
            .with(Variables.BYTE_COUNT, "DownstreamContentSize")
            .with(Variables.NANOSECONDS, "Duration")
            .with(Variables.AGENT, "request_User-Agent")
            .with(Variables.REFERRER, "request_Referer")
            .withForwardedFor("request_X-Forwarded-For");

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Signature signature() {
        return Signature.startingWith("{").withKey("DownstreamStatus");
    }

    @Override
    public LineParser newParser(FormatContext context) {
        PairMapper mapper = new PairMapper(VOCABULARY, true, context.times);
        Pairs pairs = context.json.pairs;
        return (line, row) -> {
            Failure failure = context.json.read(line);
            if (failure != null || pairs.named("DownstreamStatus") == null) {
                return failure != null ? failure : Failure.NOT_MINE;
            }
            failure = mapper.fill(pairs, line, row);
            // ClientHost is X-Forwarded-For as it was sent, if it was, and ClientAddr is who sent it.
            String forwarded = pairs.textOf("ClientHost");
            String peer = pairs.textOf("ClientAddr");
            if (!peer.isEmpty()
                    && !forwarded.isEmpty()
                    && !peer.replace("[", "").replace("]", "").startsWith(forwarded + ":")) {
                row.setClientChain(forwarded + "," + peer);
            }
            return failure;
        };
    }
}
