/** Keeps the summaries in step with the rows: segments, which hold rows by column, and the totals that the views read. */
@NullMarked
package dev.logledger.ledger.summary;

import org.jspecify.annotations.NullMarked;
