/** Writes a report or the result of a query as text, JSON, CSV or HTML. */
package dev.logledger.report.render;
