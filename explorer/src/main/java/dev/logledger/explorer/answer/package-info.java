/** What the page can ask, and the answers. Nothing here knows HTTP. */
@NullMarked
package dev.logledger.explorer.answer;

import org.jspecify.annotations.NullMarked;
