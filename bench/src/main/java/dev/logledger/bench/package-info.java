/** Times logledger and its peers on seeded workloads. */
package dev.logledger.bench;
