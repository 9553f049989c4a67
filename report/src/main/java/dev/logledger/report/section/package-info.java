/** The parts of the report. Each turns counts into tables, and is listed in {@code Sections}. */
package dev.logledger.report.section;
