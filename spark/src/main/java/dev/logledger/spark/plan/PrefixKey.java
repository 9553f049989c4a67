package dev.logledger.spark.plan;

import java.util.zip.CRC32C;

/**
 * A prefix-preserving digest of a source's first bytes: if one text starts with another, its key starts with the
 * other's key. An index of keys finds the few sources worth comparing with a file, without storing their text.
 */
public final class PrefixKey {
    public static final int TEXT_BYTES = 8192;

    private static final int STEP = 16;
    public static final int LONGEST = TEXT_BYTES / STEP;

    private PrefixKey() {}

    public static byte[] of(byte[] start) {
        byte[] key = new byte[Math.min(start.length / STEP, LONGEST)];
        CRC32C running = new CRC32C();
        for (int i = 0; i < key.length; i++) {
            running.update(start, i * STEP, STEP);
            key[i] = (byte) running.getValue();
        }
        return key;
    }
}
