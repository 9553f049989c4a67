/** Says which name fills which column, and reads addresses, requests and levels. */
package dev.logledger.parse.formats.field;
