/** Writes the selected rows to files for other programs. */
package dev.logledger.report.export;
