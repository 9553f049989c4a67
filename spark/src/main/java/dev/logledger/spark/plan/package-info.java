/** Finds, surveys and splits the files that Spark will read. */
package dev.logledger.spark.plan;
