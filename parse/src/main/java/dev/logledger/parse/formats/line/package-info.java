/** The line that a format is given, and the failure that it may answer with. */
package dev.logledger.parse.formats.line;
