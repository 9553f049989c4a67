/** The options that choose rows and tell what the logs do not, for the commands and the explorer alike. */
@NullMarked
package dev.logledger.question;

import org.jspecify.annotations.NullMarked;
