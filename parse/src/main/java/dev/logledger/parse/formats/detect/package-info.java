/** Lists the built-in formats, picks one for each line, and explains a line that none takes. */
package dev.logledger.parse.formats.detect;
