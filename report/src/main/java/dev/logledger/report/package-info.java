/** The questions {@code Report} and {@code Top}: each feeds events to aggregates, and gives tables for {@code render}. */
package dev.logledger.report;
