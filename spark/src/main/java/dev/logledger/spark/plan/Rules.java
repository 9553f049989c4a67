package dev.logledger.spark.plan;

import dev.logledger.parse.ReadOptions;
import dev.logledger.parse.pipeline.Pipeline;
import dev.logledger.parse.text.LogledgerException;
import java.io.Serializable;
import java.time.ZoneId;

/** The reading options in a form that travels, with the driver's time zone, since an executor may have another. */
public record Rules(String json, ZoneId zone) implements Serializable {
    public static Rules of(ReadOptions options) {
        if (options.pipeline().filter(Pipeline::needsOrder).isPresent()) {
            throw new LogledgerException(
                    "This pipeline counts records, which tasks that run side by side and may be repeated cannot do; use line_no instead.");
        }
        return new Rules(options.toJson(), options.zone());
    }

    public ReadOptions options() {
        return ReadOptions.fromJson(json);
    }
}
