/** Takes a chunk through {@code records}, {@code formats} and any pipeline to rows. {@code ChunkParser} is the place to start. */
package dev.logledger.parse.parser;
