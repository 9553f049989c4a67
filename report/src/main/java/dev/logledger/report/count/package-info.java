/** Counters, timelines and percentiles in bounded memory. */
package dev.logledger.report.count;
