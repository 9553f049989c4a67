/** What events are grouped by: periods in a zone, routes, agents, sites, countries and the shapes of errors. */
package dev.logledger.report.dimension;
