/** Checks the database against the bytes that it came from: {@code verify}, {@code trace} and {@code restore}. */
package dev.logledger.ledger.proof;
