/** Parses one split into Spark rows. */
package dev.logledger.spark.read;
