/** The options, summary and exit statuses that the command line and the Spark job share. */
package dev.logledger.command;
