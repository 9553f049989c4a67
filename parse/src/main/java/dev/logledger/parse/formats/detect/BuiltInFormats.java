package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatCatalog;
import dev.logledger.parse.formats.LayoutFormat;
import dev.logledger.parse.formats.application.ApacheError;
import dev.logledger.parse.formats.application.JsonLines;
import dev.logledger.parse.formats.application.Logfmt;
import dev.logledger.parse.formats.application.NginxError;
import dev.logledger.parse.formats.application.Text;
import dev.logledger.parse.formats.definition.FormatIndex;
import dev.logledger.parse.formats.envelope.Compose;
import dev.logledger.parse.formats.envelope.Cri;
import dev.logledger.parse.formats.envelope.Docker;
import dev.logledger.parse.formats.envelope.JsonWrapper;
import dev.logledger.parse.formats.envelope.Prefix;
import dev.logledger.parse.formats.envelope.Syslog;
import dev.logledger.parse.formats.request.Aws;
import dev.logledger.parse.formats.request.Caddy;
import dev.logledger.parse.formats.request.Csv;
import dev.logledger.parse.formats.request.Haproxy;
import dev.logledger.parse.formats.request.Ltsv;
import dev.logledger.parse.formats.request.NginxJson;
import dev.logledger.parse.formats.request.TraefikJson;
import dev.logledger.parse.formats.request.W3c;
import java.util.List;
import java.util.stream.Stream;

/** The built-in formats. */
public final class BuiltInFormats {
    public static final Format TEXT = new Text();

    /** Those that are written as files, the most specific first. */
    private static final List<Format> DEFINED = FormatIndex.load();

    /** In the order tried: specific formats before general ones, and a layout before any layout that is its prefix. */
    public static final List<Format> ALL = Stream.of(
                    List.of(
                            new Csv(),
                            W3c.CLOUDFRONT,
                            W3c.IIS,
                            new Caddy(),
                            new TraefikJson(),
                            new Haproxy(),
                            new NginxError(),
                            new ApacheError()),
                    defined(false),
                    List.of(
                            JsonWrapper.JOURNALD,
                            JsonWrapper.COLLECTOR,
                            new NginxJson(),
                            new JsonLines(),
                            new Syslog(),
                            new Compose(),
                            new Ltsv(),
                            Aws.ALB,
                            Aws.ELB,
                            Aws.NLB,
                            Aws.S3),
                    defined(true),
                    List.of(new Logfmt(), new Prefix(), new Docker(), new Cri(), TEXT))
            .<Format>flatMap(List::stream)
            .toList();

    public static final FormatCatalog CATALOG = new FormatCatalog(ALL);

    static final Format COMBINED = CATALOG.named("combined");

    private BuiltInFormats() {}

    private static List<Format> defined(boolean layouts) {
        return DEFINED.stream()
                .filter(format -> format instanceof LayoutFormat == layouts)
                .toList();
    }
}
