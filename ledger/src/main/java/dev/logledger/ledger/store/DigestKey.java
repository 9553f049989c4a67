package dev.logledger.ledger.store;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import io.whitfin.siphash.SipHash;
import io.whitfin.siphash.SipHashContext;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** The secret in every digest of text that may be removed. Without it, a digest confirms no guess at that text. */
public final class DigestKey {

    private static final int BYTES = 32;
    private static final int SIPHASH_KEY_BYTES = 16;

    private final byte[] secret;
    private final SipHashContext sipHash;

    private DigestKey(byte[] secret) {
        this.secret = secret;
        sipHash = SipHash.context(Arrays.copyOf(secret, SIPHASH_KEY_BYTES));
    }

    static DigestKey random() {
        byte[] secret = new byte[BYTES];
        new SecureRandom().nextBytes(secret);
        return new DigestKey(secret);
    }

    /** Empty if the text is no key. */
    static Optional<DigestKey> parse(String hex) {
        return hex.length() == 2 * BYTES && hex.chars().allMatch(HexFormat::isHexDigit)
                ? Optional.of(new DigestKey(HexFormat.of().parseHex(hex)))
                : Optional.empty();
    }

    String toHex() {
        return HexFormat.of().formatHex(secret);
    }

    /** Tells keys apart without giving them away. */
    String id() {
        return Sha256.of(secret);
    }

    /** Turns a plain SHA-256, in hex, into a keyed one. The plain one is all that a migration has of a line that is gone. */
    public String keyed(String sha256) {
        byte[] plain = Bytes.of(sha256);
        return new Sha256()
                .add(secret, 0, secret.length)
                .add(plain, 0, plain.length)
                .finish();
    }

    int scramble(byte[] checksum) {
        return (int) sipHash.hash(checksum);
    }
}
