/** The options that choose rows and name lookup files. The commands and the explorer share them. */
@NullMarked
package dev.logledger.question;

import org.jspecify.annotations.NullMarked;
