/** Finds the lines of one person or one source, and removes them for good. */
@NullMarked
package dev.logledger.ledger.erase;

import org.jspecify.annotations.NullMarked;
