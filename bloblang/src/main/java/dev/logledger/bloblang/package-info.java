/** Bloblang, the mapping language of Benthos. {@code Mapping} compiles and runs it. */
package dev.logledger.bloblang;
