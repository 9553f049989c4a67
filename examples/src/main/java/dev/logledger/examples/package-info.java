/** Programs that use the Java API. */
package dev.logledger.examples;
