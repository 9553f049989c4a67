/** Reads the text of files, pipes and stored sources, from any offset. */
package dev.logledger.ledger.source;
