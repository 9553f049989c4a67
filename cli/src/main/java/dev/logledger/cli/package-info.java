/** The commands of {@code logledger}, one class each, and the terminal that they write to. */
package dev.logledger.cli;
