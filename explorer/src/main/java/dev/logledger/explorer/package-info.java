/** The explorer that {@code logledger serve} runs. Its page is in the resources of {@code http}. */
@NullMarked
package dev.logledger.explorer;

import org.jspecify.annotations.NullMarked;
