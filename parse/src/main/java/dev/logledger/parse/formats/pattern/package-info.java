/** The language of {@code --pattern} and of format files: literal text with {@code %{name}} for each value. */
@NullMarked
package dev.logledger.parse.formats.pattern;

import org.jspecify.annotations.NullMarked;
