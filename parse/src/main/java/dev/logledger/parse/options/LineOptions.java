package dev.logledger.parse.options;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reading options that are one value each. Null means that the user gave none.
 *
 * @param zone of times that name none
 * @param trustedProxies addresses and CIDR blocks
 */
public record LineOptions(
        @Nullable Charset encoding,
        @Nullable ZoneId zone,
        @Nullable List<String> trustedProxies,
        @Nullable Integer maxLineBytes) {
    static final LineOptions NONE = new LineOptions(null, null, null, null);

    /** These, and the earlier ones where these have no value. */
    LineOptions orElse(LineOptions earlier) {
        return new LineOptions(
                encoding != null ? encoding : earlier.encoding,
                zone != null ? zone : earlier.zone,
                trustedProxies != null ? trustedProxies : earlier.trustedProxies,
                maxLineBytes != null ? maxLineBytes : earlier.maxLineBytes);
    }
}
