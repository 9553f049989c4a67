package dev.logledger.report.render;

import dev.logledger.parse.redaction.Secrets;
import dev.logledger.report.dimension.AddressText;
import dev.logledger.report.table.Table;

/** What a page hides of the logged text. Secrets are passwords, tokens, session ids and e-mail addresses. */
public enum Masking {
    NOTHING,
    SECRETS,
    SECRETS_AND_ADDRESSES;

    /** Masks a whole value. Call this before the value is cut or escaped, since half a secret is not recognised. */
    String apply(String text, Table.Unit unit) {
        if (this == NOTHING || unit == Table.Unit.TIME) {
            return text;
        }
        String hidden = Secrets.hide(text);
        if (this == SECRETS || unit == Table.Unit.SERVER) {
            return hidden;
        }
        return unit == Table.Unit.CLIENT ? AddressText.maskClient(hidden) : AddressText.mask(hidden);
    }

    String apply(String sentence) {
        return apply(sentence, Table.Unit.TEXT);
    }
}
