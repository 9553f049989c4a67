/** What a page view, a machine and a visitor are, for the views, the summaries and the commands alike. */
@NullMarked
package dev.logledger.ledger.traffic;

import org.jspecify.annotations.NullMarked;
