/** Benthos configs. Components are listed in the {@code TYPES} of {@code Input}, {@code Processor} and {@code Output}. */
package dev.logledger.pipeline.benthos;
