/** Text that people see: errors, notices, spelling hints, and escaping for terminals and JSON. */
package dev.logledger.parse.text;
