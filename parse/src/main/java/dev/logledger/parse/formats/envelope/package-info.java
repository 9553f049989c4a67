/** The formats that wrap another line: syslog, and the logs of container runtimes. */
package dev.logledger.parse.formats.envelope;
