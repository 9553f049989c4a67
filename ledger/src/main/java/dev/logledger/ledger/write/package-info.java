/** The one place where rows, rejects and blocks change, and where transactions end. */
package dev.logledger.ledger.write;
