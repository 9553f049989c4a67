package dev.logledger.report.section;

import dev.logledger.report.table.Table;
import java.util.List;

/**
 * A titled group of tables in a report.
 *
 * @param id its anchor in a page
 */
public record Section(String id, String title, List<Table> tables) {}
