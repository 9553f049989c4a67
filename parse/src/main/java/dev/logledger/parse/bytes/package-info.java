/** Searches, hashes and buffers for byte arrays. */
package dev.logledger.parse.bytes;
