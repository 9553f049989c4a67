package dev.logledger.spark.job;

import java.io.IOException;
import java.net.URI;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local disk as {@code faulty:}, on which a test decides what fails. */
public final class FaultyFileSystem extends RawLocalFileSystem {
    /** Hears each step, such as {@code move /a/b}, and says whether it fails. */
    static volatile Predicate<String> fails = step -> false;

    @Override
    public URI getUri() {
        return URI.create("faulty:///");
    }

    @Override
    public String getScheme() {
        return "faulty";
    }

    @Override
    public FSDataOutputStream create(
            Path file,
            FsPermission mode,
            boolean overwrite,
            int buffer,
            short copies,
            long block,
            Progressable progress)
            throws IOException {
        attempt("create", file);
        return super.create(file, mode, overwrite, buffer, copies, block, progress);
    }

    @Override
    public FSDataOutputStream create(
            Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress)
            throws IOException {
        attempt("create", file);
        return super.create(file, overwrite, buffer, copies, block, progress);
    }

    @Override
    public FSDataInputStream open(Path file, int buffer) throws IOException {
        attempt("open", file);
        return new FSDataInputStream(super.open(file, buffer).getWrappedStream()) {
            @Override
            public void seek(long offset) throws IOException {
                attempt("seek", file);
                super.seek(offset);
            }
        };
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
        attempt("list", folder);
        return super.listStatus(folder);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        attempt("move", from);
        return super.rename(from, to);
    }

    /** The inherited status finds its mode only under the scheme file. */
    @Override
    public FileStatus getFileStatus(Path file) throws IOException {
        FileStatus status = super.getFileStatus(file);
        return new FileStatus(
                status.getLen(),
                status.isDirectory(),
                1,
                status.getBlockSize(),
                status.getModificationTime(),
                status.getPath());
    }

    private static void attempt(String action, Path path) throws IOException {
        if (fails.test(action + " " + path.toUri().getPath())) {
            throw new IOException("the test fails this " + action);
        }
    }
}
