/** Groups the rejects by kind and shape, and suggests a layout for them. */
package dev.logledger.ledger.rejects;
