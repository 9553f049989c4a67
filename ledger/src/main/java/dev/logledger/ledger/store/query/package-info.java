/** Read-only queries: the selection that all questions share, the scans that serve it, and those of {@code verify}. */
package dev.logledger.ledger.store.query;
