package dev.logledger.report.section;

import dev.logledger.report.table.Table;
import java.util.List;

/** A titled group of tables in a report. */
public record Section(String title, List<Table> tables) {}
