package dev.logledger.parse.bytes;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, written as lower-case hex. Not thread-safe. */
public final class Sha256 {
    public static final int HEX_LENGTH = 64;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private final MessageDigest digest = newDigest();
    private final byte[] hash = new byte[HEX_LENGTH / 2];

    public static String of(byte[] bytes) {
        return of(bytes, 0, bytes.length);
    }

    public static String of(byte[] bytes, int from, int to) {
        return new Sha256().add(bytes, from, to).finish();
    }

    public Sha256 add(byte[] bytes, int from, int to) {
        digest.update(bytes, from, to - from);
        return this;
    }

    public String finish() {
        byte[] hex = new byte[HEX_LENGTH];
        finishInto(hex);
        return new String(hex, US_ASCII);
    }

    /** Writes the hash of the added bytes into {@code hex}, and resets the digest. */
    public void finishInto(byte[] hex) {
        try {
            digest.digest(hash, 0, hash.length);
        } catch (DigestException e) {
            throw new IllegalStateException(e);
        }
        for (int at = 0; at < hash.length; at += Integer.BYTES) {
            LONGS.set(hex, 2 * at, hexDigits((int) INTS.get(hash, at)));
        }
    }

    /** Returns the value's eight hex digits, packed in a long. It avoids a loop because every line is hashed. */
    private static long hexDigits(int value) {
        long nibbles = Integer.toUnsignedLong(value);
        nibbles = (nibbles << 16 | nibbles) & 0x0000ffff0000ffffL;
        nibbles = (nibbles << 8 | nibbles) & 0x00ff00ff00ff00ffL;
        nibbles = (nibbles << 4 | nibbles) & 0x0f0f0f0f0f0f0f0fL;
        long letters = (nibbles + 6 * ONES) >> 4 & ONES;
        return nibbles + '0' * ONES + letters * ('a' - '9' - 1);
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
