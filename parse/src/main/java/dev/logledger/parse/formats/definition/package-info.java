/** Formats as data: the files in which built-in and users' formats are written, and the formats that they compile to. */
@NullMarked
package dev.logledger.parse.formats.definition;

import org.jspecify.annotations.NullMarked;
