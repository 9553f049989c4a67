package dev.logledger.spark.plan;

import dev.logledger.parse.text.LogledgerException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;

/** Words S3's commonest failures, whose own messages are long or speak of owners and modes that S3 does not have. */
public final class StoreErrors {
    /** This class is known by name, because hadoop-aws may be absent. */
    private static final String NO_BUCKET = "org.apache.hadoop.fs.s3a.UnknownStoreException";

    private StoreErrors() {}

    /** For example, {@code cannot("read", "s3a://bucket/a.log", e)}. */
    public static LogledgerException cannot(String action, String path, IOException failure) {
        return LogledgerException.cannot(action + " " + path, explained(path, failure));
    }

    static IOException explained(String path, IOException failure) {
        if (failure.getClass().getName().equals(NO_BUCKET)) {
            return new IOException("no such bucket; check its name and fs.s3a.endpoint", failure);
        }
        if (failure instanceof AccessDeniedException && path.startsWith("s3a:")) {
            return new IOException("S3 denied access; check the keys, and what the bucket allows them", failure);
        }
        return failure;
    }
}
