/** Brings a database that an earlier release wrote to the current format. */
package dev.logledger.ledger.migrate;
