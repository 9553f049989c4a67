package dev.logledger.pipeline.benthos;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/** A bounded set of keys, each with the time or line at which it was added. The oldest give way first. Not thread-safe. */
final class RecentKeys {
    static final int MOST = 100_000;

    /** Half of a key's SHA-256, so that a long key costs no more memory than a short one. */
    private record Digest(long high, long low) {}

    private record Entry(Digest digest, long addedAt) {}

    private final Set<Digest> digests = new HashSet<>();
    private final Deque<Entry> entries = new ArrayDeque<>();

    /** Returns false if the key is there already. {@code at} must be no less than that of any key that is held. */
    boolean add(String key, long at) {
        String hex = Sha256.of(Bytes.of(key));
        Digest digest =
                new Digest(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
        if (!digests.add(digest)) {
            return false;
        }
        entries.addLast(new Entry(digest, at));
        if (entries.size() > MOST) {
            digests.remove(entries.removeFirst().digest);
        }
        return true;
    }

    void forgetUpTo(long at) {
        while (!entries.isEmpty() && entries.getFirst().addedAt <= at) {
            digests.remove(entries.removeFirst().digest);
        }
    }

    void forgetFrom(long at) {
        while (!entries.isEmpty() && entries.getLast().addedAt >= at) {
            digests.remove(entries.removeLast().digest);
        }
    }

    int size() {
        return entries.size();
    }
}
