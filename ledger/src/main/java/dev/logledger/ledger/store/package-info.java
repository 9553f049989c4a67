/** The database: its tables, its key and the files beside it. All SQL is here or in {@code query}. */
package dev.logledger.ledger.store;
