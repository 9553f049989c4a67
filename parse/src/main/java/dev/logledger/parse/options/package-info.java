/** The reading options: their values, their stored form, and how given ones combine with remembered ones. */
package dev.logledger.parse.options;
