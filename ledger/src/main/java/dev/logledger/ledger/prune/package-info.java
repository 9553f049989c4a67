/** Erases old lines, in steps that are small enough for a nearly full disk. */
package dev.logledger.ledger.prune;
