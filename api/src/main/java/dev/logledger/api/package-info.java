/** The Java API: parses a stream, or loads files into a database, as the command line does. */
package dev.logledger.api;
