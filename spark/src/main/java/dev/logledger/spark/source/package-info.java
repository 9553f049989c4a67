/** The Spark data source. */
package dev.logledger.spark.source;
