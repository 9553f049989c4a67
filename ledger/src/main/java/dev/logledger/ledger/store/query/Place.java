package dev.logledger.ledger.store.query;

/** Where a row stands in the order of time. Rows without a time come last, by their ids. */
public record Place(long second, long nanos, long id) implements Comparable<Place> {
    public static final long UNTIMED = Long.MAX_VALUE;

    /** The place in the order that has the newest rows first. Taken twice, it is this place again. */
    Place mirrored() {
        return new Place(second == UNTIMED ? UNTIMED : -second, -nanos, -id);
    }

    @Override
    public int compareTo(Place other) {
        return second != other.second
                ? Long.compare(second, other.second)
                : nanos != other.nanos ? Long.compare(nanos, other.nanos) : Long.compare(id, other.id);
    }
}
