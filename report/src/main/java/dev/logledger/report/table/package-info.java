/** The tables that sections give, and how their values are written for people. */
package dev.logledger.report.table;
