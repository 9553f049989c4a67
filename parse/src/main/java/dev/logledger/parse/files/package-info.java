/** Finds the files to read, and tells from names and lines whether two files are one log. */
package dev.logledger.parse.files;
