/** What parsing gives: rows with their columns, rejects, and the count of both. */
package dev.logledger.parse.row;
