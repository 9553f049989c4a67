/** Reads times and durations. */
package dev.logledger.parse.formats.time;
