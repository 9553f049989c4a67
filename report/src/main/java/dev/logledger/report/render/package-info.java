/** Writes reports, tables, entries and the results of queries as text, JSON, CSV or HTML. */
package dev.logledger.report.render;
