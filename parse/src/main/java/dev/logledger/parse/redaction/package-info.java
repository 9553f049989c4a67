/** Finds addresses, secrets and named values in text, through any escaping, to remove them before a line is parsed or kept. */
@NullMarked
package dev.logledger.parse.redaction;

import org.jspecify.annotations.NullMarked;
