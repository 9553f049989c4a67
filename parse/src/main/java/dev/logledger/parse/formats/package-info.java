/** What a log format implements. Its subpackages hold the formats, and what they are built from. */
package dev.logledger.parse.formats;
