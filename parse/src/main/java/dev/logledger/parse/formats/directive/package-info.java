/** Compiles nginx's {@code log_format} and Apache's {@code LogFormat} into layouts. */
package dev.logledger.parse.formats.directive;
