/** Bloblang's types, and their conversion to and from JSON. */
package dev.logledger.bloblang.value;
