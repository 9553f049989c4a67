/** Makes a report: the selected rows go through each {@code section}, which gives tables for {@code render}. */
package dev.logledger.report;
