/** Read-only queries over rows and rejects, for reports, {@code verify} and {@code query}. */
package dev.logledger.ledger.store.query;
