/** Counters, timelines and percentiles. Each takes weights, merges with its like, and keeps to bounded memory. */
package dev.logledger.report.count;
