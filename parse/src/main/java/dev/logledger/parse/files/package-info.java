/** Finds the files to read, and tells from their names which are rotations of one log. */
package dev.logledger.parse.files;
