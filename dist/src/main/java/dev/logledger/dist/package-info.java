/** Writes the man pages and the shell completion of the archive. */
package dev.logledger.dist;
