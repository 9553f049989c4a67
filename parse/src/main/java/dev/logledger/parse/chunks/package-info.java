/** Cuts a text into chunks of whole records, and runs jobs on them in parallel and in order. */
package dev.logledger.parse.chunks;
