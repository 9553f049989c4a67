package dev.logledger.spark.read;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.bytes.BufferPool;
import dev.logledger.parse.chunks.Chunk;
import dev.logledger.parse.row.RecordSink;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.spark.plan.PortableOptions;
import dev.logledger.spark.plan.Split;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Iterates over the Spark rows that a subclass makes from the records of one task's splits. */
public abstract class TaskRows implements Iterator<InternalRow>, Closeable {
    /** Rows waiting to be returned; at most one chunk's worth. */
    protected final Queue<InternalRow> ready = new ArrayDeque<>();

    private final Iterator<Split> splits;
    private final PortableOptions rules;
    private final Configuration hadoop;
    private final BufferPool pool = new BufferPool();
    private @Nullable SplitParser parser;
    private @Nullable Split split;
    private boolean ended;

    protected TaskRows(List<Split> splits, PortableOptions rules, Configuration hadoop) {
        this.splits = splits.iterator();
        this.rules = rules;
        this.hadoop = hadoop;
    }

    /** Returns the sink for a chunk's records. */
    protected abstract RecordSink sinkFor(Split split, Chunk chunk);

    /** Runs once, after the last record. */
    protected void finish() throws IOException {}

    @Override
    public final boolean hasNext() {
        try {
            while (ready.isEmpty() && !ended) {
                advance();
            }
        } catch (IOException e) {
            throw LogledgerException.cannot(
                    "go on with " + requireNonNull(split).source().file().name(), e);
        }
        return !ready.isEmpty();
    }

    @Override
    public final InternalRow next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    @Override
    public void close() throws IOException {
        closeParser();
    }

    private void advance() throws IOException {
        if (parser != null && parser.parseNext(chunk -> sinkFor(requireNonNull(split), chunk))) {
            return;
        }
        closeParser();
        if (splits.hasNext()) {
            split = splits.next();
            parser = new SplitParser(split, rules, hadoop, pool);
        } else {
            ended = true;
            finish();
        }
    }

    private void closeParser() throws IOException {
        if (parser != null) {
            parser.close();
            parser = null;
        }
    }
}
