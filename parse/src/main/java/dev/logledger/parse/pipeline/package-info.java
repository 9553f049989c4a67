/** What a pipeline dialect implements, and how its results reach a row. */
package dev.logledger.parse.pipeline;
