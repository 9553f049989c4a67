/** Undoes compression and wide encodings, so that later steps see lines of bytes. */
package dev.logledger.parse.decoding;
