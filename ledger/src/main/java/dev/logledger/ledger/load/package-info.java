/** Loads, follows and replays: takes inputs to the parser, and parsed blocks to the writer. */
package dev.logledger.ledger.load;
