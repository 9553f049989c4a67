package dev.logledger.ledger.erase;

import dev.logledger.parse.redaction.Layers;
import dev.logledger.parse.text.LogledgerException;
import java.nio.charset.Charset;
import java.util.List;

/** What a line must hold to be erased: any one of some addresses, user names and texts. Immutable. */
public final class Criteria {
    private final List<AddressCriterion> addresses;
    private final List<String> users;
    private final List<String> texts;
    private final boolean isPartial;

    public Criteria(List<String> addresses, List<String> users, List<String> texts) {
        this(addresses, users, texts, false);
    }

    /** @param isPartial whether a text also counts inside a longer word */
    public Criteria(List<String> addresses, List<String> users, List<String> texts, boolean isPartial) {
        this.addresses = addresses.stream().map(AddressCriterion::new).toList();
        this.users = List.copyOf(users);
        this.texts = texts.stream().map(Layers::withoutColours).toList();
        this.isPartial = isPartial;
        if (users.stream().anyMatch(user -> user.isBlank() || user.equals("-"))) {
            throw new LogledgerException(
                    "--user needs a user's name; an empty one or '-' would match nearly every line.");
        }
        if (this.texts.stream().anyMatch(text -> text.isBlank() || text.contains("\n"))) {
            throw new LogledgerException("--text needs some text of one line; an empty one would match every line.");
        }
        if (isPartial && texts.isEmpty()) {
            throw new LogledgerException(
                    "--partial applies only to --text; give the text to find anywhere with --text.");
        }
    }

    public boolean isEmpty() {
        return addresses.isEmpty() && users.isEmpty() && texts.isEmpty();
    }

    public boolean hasAddresses() {
        return !addresses.isEmpty();
    }

    TextSearch searchIn(Charset encoding) {
        return new TextSearch(
                addresses,
                users.stream()
                        .map(user -> new UserCriterion(user, new AnyCaseText(user, encoding)))
                        .toList(),
                texts.stream()
                        .map(text -> new TextCriterion(text, new AnyCaseText(text, encoding), isPartial))
                        .toList());
    }
}
