/** The parts of the report. Each implements {@code SectionBuilder}, and is listed in {@code Sections}. */
package dev.logledger.report.section;
