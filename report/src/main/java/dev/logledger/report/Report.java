package dev.logledger.report;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.EventScan;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.section.Section;
import dev.logledger.report.section.SectionBuilder;
import dev.logledger.report.section.Sections;
import java.util.List;
import java.util.function.Supplier;

/**
 * A report on the selected rows, with evidence of how complete they are.
 *
 * @param scope one sentence that describes the selected rows
 */
public record Report(String scope, List<Section> sections) {
    /** Reads the selected rows once, for all sections. */
    public static Report of(Ledger ledger, Selection selection) {
        Scope scope = new Scope();
        List<SectionBuilder> builders = Sections.ALL.stream().map(Supplier::get).toList();
        EventScan.run(ledger, selection, event -> {
            scope.add(event);
            for (SectionBuilder builder : builders) {
                builder.add(event);
            }
        });
        return new Report(
                scope.describe(selection),
                builders.stream()
                        .flatMap(builder -> builder.build(ledger, selection).stream())
                        .toList());
    }
}
