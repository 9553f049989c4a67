/**
 * Decides which of an input's lines are stored already. A line is left out only on evidence: the file descends
 * from one that was loaded, or its lines are distinctive.
 */
package dev.logledger.ledger.identity;
