package dev.logledger.parse.formats.detect;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatCatalog;
import dev.logledger.parse.formats.application.ApacheError;
import dev.logledger.parse.formats.application.JsonLines;
import dev.logledger.parse.formats.application.Logfmt;
import dev.logledger.parse.formats.application.NginxError;
import dev.logledger.parse.formats.application.Text;
import dev.logledger.parse.formats.envelope.Compose;
import dev.logledger.parse.formats.envelope.Cri;
import dev.logledger.parse.formats.envelope.Docker;
import dev.logledger.parse.formats.envelope.Syslog;
import dev.logledger.parse.formats.request.Aws;
import dev.logledger.parse.formats.request.Caddy;
import dev.logledger.parse.formats.request.Haproxy;
import dev.logledger.parse.formats.request.Ltsv;
import dev.logledger.parse.formats.request.NginxJson;
import dev.logledger.parse.formats.request.TraefikJson;
import dev.logledger.parse.formats.request.W3c;
import dev.logledger.parse.formats.request.WebLayouts;
import java.util.List;

/** The built-in formats. */
public final class BuiltInFormats {
    public static final Format TEXT = new Text();

    /** In the order tried: specific formats before general ones, and a layout before any layout that is its prefix. */
    public static final List<Format> ALL = List.of(
            new Caddy(),
            new TraefikJson(),
            new NginxJson(),
            new JsonLines(),
            W3c.CLOUDFRONT,
            W3c.IIS,
            new Haproxy(),
            new NginxError(),
            new ApacheError(),
            new Syslog(),
            new Compose(),
            new Ltsv(),
            Aws.ALB,
            Aws.ELB,
            Aws.NLB,
            Aws.S3,
            WebLayouts.INGRESS_NGINX,
            WebLayouts.TRAEFIK,
            WebLayouts.MAIN,
            WebLayouts.COMBINED,
            WebLayouts.VHOST_COMBINED,
            WebLayouts.COMMON,
            new Logfmt(),
            new Docker(),
            new Cri(),
            TEXT);

    public static final FormatCatalog CATALOG = new FormatCatalog(ALL);

    private BuiltInFormats() {}
}
