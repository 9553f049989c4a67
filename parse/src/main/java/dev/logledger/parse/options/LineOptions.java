package dev.logledger.parse.options;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The single-valued reading options. Null means that the user did not give the option.
 *
 * @param zone the zone of times that have none
 * @param trustedProxies addresses and CIDR blocks
 */
public record LineOptions(
        @Nullable Charset encoding,
        @Nullable ZoneId zone,
        @Nullable List<String> trustedProxies,
        @Nullable Integer maxLineBytes) {
    static final LineOptions NONE = new LineOptions(null, null, null, null);

    /** Returns these options, with the unset ones taken from {@code earlier}. */
    LineOptions orElse(LineOptions earlier) {
        return new LineOptions(
                encoding != null ? encoding : earlier.encoding,
                zone != null ? zone : earlier.zone,
                trustedProxies != null ? trustedProxies : earlier.trustedProxies,
                maxLineBytes != null ? maxLineBytes : earlier.maxLineBytes);
    }
}
