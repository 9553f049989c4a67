package dev.logledger.report.section;

import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.dimension.Lookups;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a report is asked to hold.
 *
 * @param top how many rows a ranking has
 * @param before the period to compare with, if any
 * @param objective the percentage of requests that should not be 5xx, if any
 */
public record ReportOptions(
        int top, @Nullable Selection before, @Nullable BigDecimal objective, Lookups lookups) {}
