/** Parses Bloblang's source into queries and statements. */
package dev.logledger.bloblang.syntax;
