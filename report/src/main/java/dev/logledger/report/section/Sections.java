package dev.logledger.report.section;

import java.util.List;
import java.util.function.Supplier;

/** The parts of the report. */
public final class Sections {
    /** In the order in which they are shown. */
    public static final List<Supplier<SectionBuilder>> ALL =
            List.of(TrafficSection::new, AudienceSection::new, ApplicationSection::new, DataQualitySection::new);

    private Sections() {}
}
