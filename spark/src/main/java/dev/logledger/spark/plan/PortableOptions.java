package dev.logledger.spark.plan;

import dev.logledger.parse.formats.detect.BuiltInFormats;
import dev.logledger.parse.options.OptionsJson;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.text.LogledgerException;
import java.io.Serializable;
import java.time.ZoneId;

/** Serialisable reading options. They include the driver's time zone, since an executor's may differ. */
public record PortableOptions(String json, ZoneId zone) implements Serializable {
    public static PortableOptions of(ReadOptions options) {
        if (options.pipelines().needsOrder()) {
            throw new LogledgerException(
                    "This pipeline counts records or removes duplicates, which tasks that run side by side and may be repeated cannot do; use line_no or dropDuplicates instead.");
        }
        return new PortableOptions(OptionsJson.write(options), options.zone());
    }

    public ReadOptions options() {
        return OptionsJson.read(json, BuiltInFormats.CATALOG);
    }
}
