/** Parses lines by a layout: variables with literal text between them. */
package dev.logledger.parse.formats.layout;
