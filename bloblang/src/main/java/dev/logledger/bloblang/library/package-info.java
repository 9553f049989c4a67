/** Bloblang's methods and functions, in groups that {@code Library} lists. */
package dev.logledger.bloblang.library;
