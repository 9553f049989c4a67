/** What questions count. An aggregate is fed weighted events, merges with its like, and knows nothing of their source. */
package dev.logledger.report.aggregate;
