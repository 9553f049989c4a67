package dev.logledger.spark.plan;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/** A file that will be read, with the size of its text. */
public record SurveyedFile(LogFile file, FileHead head, long bytes, long lines) implements Serializable {
    /** Opens the text {@code [from, to)}, after checking that the file has not been rotated. */
    public InputStream open(long from, long to, Charset encoding, Configuration hadoop) throws IOException {
        OpenFile open = OpenFile.of(file, hadoop);
        try {
            if (!head.stillOpens(open, encoding)) {
                throw file.changed();
            }
            return open.handOver(encoding, from, to);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(open);
            throw e;
        }
    }
}
