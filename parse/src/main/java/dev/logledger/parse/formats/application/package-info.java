/** Application and error logs, and plain text. */
package dev.logledger.parse.formats.application;
