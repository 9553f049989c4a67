/** The Spark job, and its output folder. */
package dev.logledger.spark.job;
