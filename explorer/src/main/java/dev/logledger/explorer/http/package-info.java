/** Who is let in, the files of the page, and the life of a request. */
@NullMarked
package dev.logledger.explorer.http;

import org.jspecify.annotations.NullMarked;
