package dev.logledger.parse.formats;

import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Spelling;
import java.util.List;
import java.util.Locale;

/**
 * The formats that can be named or detected.
 *
 * @param all in the order in which they are tried
 */
public record FormatCatalog(List<Format> all) {
    public Format named(String name) {
        String wanted = name.toLowerCase(Locale.ROOT).replace('-', '_');
        List<String> names = all.stream().map(Format::name).toList();
        if (!names.contains(wanted)) {
            throw new LogledgerException(
                    "There is no format '" + name + "'. Did you mean '" + Spelling.nearest(wanted, names)
                            + "'? 'logledger formats' lists them; a layout of your own goes to --log-format.");
        }
        return all.get(names.indexOf(wanted));
    }

    public List<Format> envelopes() {
        return all.stream()
                .filter(format -> format.kind() == Format.Kind.ENVELOPE)
                .toList();
    }
}
