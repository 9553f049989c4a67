/** Joins lines into records: the pieces of a split container line, and an entry with its stack trace. */
package dev.logledger.parse.records;
