package dev.logledger.report.section;

import dev.logledger.report.table.Table;
import java.util.List;

/** Tables for one kind of reader. */
public record Section(String title, List<Table> tables) {}
