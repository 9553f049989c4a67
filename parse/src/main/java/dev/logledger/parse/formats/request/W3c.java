package dev.logledger.parse.formats.request;

import dev.logledger.parse.formats.Format;
import dev.logledger.parse.formats.FormatContext;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import dev.logledger.parse.row.Row;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The W3C extended format, whose {@code #Fields} line names the values, as IIS and CloudFront write it. */
public final class W3c implements Format {
    public static final Format IIS = new W3c(
            false,
            new About(
                    "w3c",
                    2,
                    Kind.REQUESTS,
                    "W3C extended, as from IIS",
                    "#Fields: date time c-ip cs-method cs-uri-stem cs-uri-query sc-status sc-bytes time-taken cs(User-Agent)\n2024-05-12 14:22:01 192.0.2.1 GET /docs page=2 200 5123 12 Mozilla/5.0+(X11)"));
    public static final Format CLOUDFRONT = new W3c(
            true,
            new About(
                    "cloudfront",
                    2,
                    Kind.REQUESTS,
                    "Amazon CloudFront's standard log",
                    "2024-05-12\t14:22:01\tAMS1-C1\t5123\t192.0.2.1\tGET\td111.cloudfront.net\t/docs\t200\t-\tMozilla/5.0%20(X11)\tpage=2\t-\tHit\tk3Vx9w==\texample.com\thttps\t310\t0.012\t-\tTLSv1.3\tTLS_AES_128_GCM_SHA256\tHit\tHTTP/2.0\t-\t-\t50312\t0.011\tHit\ttext/html\t5000\t-\t-"));

    private static final Pattern CLOUDFRONT_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\d\\t[\\d:]{8}\\t[A-Z]{3}\\d");

    private final boolean cloudFront;
    private final About about;

    private W3c(boolean cloudFront, About about) {
        this.cloudFront = cloudFront;
        this.about = about;
    }

    @Override
    public About about() {
        return about;
    }

    /** Lines of another format may follow a header, and only CloudFront's have a look of their own. */
    @Override
    public boolean isFinal(Failure failure) {
        return cloudFront && Format.super.isFinal(failure);
    }

    /** Without a header, only a line that starts with a date is read. */
    @Override
    public boolean mayTakeJson(Line line, FormatContext context) {
        return false;
    }

    @Override
    public LineParser newParser(FormatContext context) {
        return new Parser(context);
    }

    /** Hands each line to a parser for its header, if the line is this format's. */
    private final class Parser implements LineParser {
        private final FormatContext context;
        private @Nullable W3cTable table;
        private @Nullable W3cParser parser;

        Parser(FormatContext context) {
            this.context = context;
        }

        @Override
        public @Nullable Failure parse(Line line, Row row) {
            boolean hasHeader = !line.header().fields().isEmpty();
            if (!hasHeader && !(cloudFront && startsLikeCloudFronts(line))) {
                return Failure.NOT_MINE;
            }
            if (table == null || table.header != line.header()) {
                table = new W3cTable(line.header());
                parser = null;
            }
            boolean isCloudFronts = table.namesCloudFront || (table.fitsCloudFront && W3cParser.hasTabs(line));
            if (isCloudFronts != cloudFront && !context.isNamed(W3c.this)) {
                return Failure.NOT_MINE;
            }
            if (parser == null) {
                parser = new W3cParser(table, cloudFront || isCloudFronts, context.times);
            }
            return parser.parse(line, row);
        }

        private static boolean startsLikeCloudFronts(Line line) {
            return line.end() - line.start() > 24
                    && line.bytes()[line.start() + 10] == '\t'
                    && CLOUDFRONT_START
                            .matcher(line.text(line.start(), line.start() + 24))
                            .lookingAt();
        }
    }
}
