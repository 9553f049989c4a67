/**
 * Decides which of an input's lines are stored already. A line is left out only on evidence: the file descends from one
 * that was loaded, or it is a copy. {@link dev.logledger.ledger.identity.Judgement} states the rule.
 */
package dev.logledger.ledger.identity;
