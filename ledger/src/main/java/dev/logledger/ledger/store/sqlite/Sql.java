package dev.logledger.ledger.store.sqlite;

import dev.logledger.parse.text.LogledgerException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** A SQLite connection that caches prepared statements and turns errors into readable messages. Not thread-safe. */
public final class Sql implements AutoCloseable {
    /** These two are parameters for opening a connection. */
    public static final String READ_ONLY = "?mode=ro";

    public static final String WITHOUT_LOCKS = "?immutable=1";

    /** The busy timeout, for other programs such as one building an index. Our own writers use {@link WriteLock}. */
    static final Duration BUSY_PATIENCE = Duration.ofMinutes(10);

    /** Reads the current row of a result. */
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Acts on the current row of a result. */
    public interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final Path path;
    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final Set<String> functions = new HashSet<>();
    private final List<String> dueBeforeCommit = new ArrayList<>();
    private Runnable beforeEachCommit = () -> {};
    private boolean inTransaction;
    private volatile boolean isCancelled;

    /** Opens an existing file. {@code parameters} is the query string of SQLite's URI. */
    public Sql(Path path, String parameters) {
        this.path = path;
        SQLiteConfig config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setGetGeneratedKeys(false);
        config.setBusyTimeout((int) BUSY_PATIENCE.toMillis());
        try {
            connection = (SQLiteConnection)
                    config.createConnection("jdbc:sqlite:" + path.toUri().toASCIIString() + parameters);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Runs statements that take no values. */
    public void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Changes rows, in a transaction that stays open until {@link #commit}. Returns how many changed. */
    public int update(String sql, @Nullable Object... values) {
        begin();
        return execute(sql, values);
    }

    /** Changes a temporary table, which a reader may do within its snapshot. */
    public void updateTemporary(String sql, @Nullable Object... values) {
        execute(sql, values);
    }

    private int execute(String sql, @Nullable Object... values) {
        try {
            return bind(sql, values).executeUpdate();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Passes each result row to the visitor, which must not run the same SQL, since statements are cached. */
    public void forEach(String sql, Visitor visitor, @Nullable Object... values) {
        try (ResultSet rows = bind(sql, values).executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Visits rows for as long as the visitor returns true. Returns whether it saw them all and wanted more. */
    public boolean forEachWhile(String sql, Mapper<Boolean> visitor, @Nullable Object... values) {
        try (ResultSet rows = bind(sql, values).executeQuery()) {
            while (rows.next()) {
                if (!visitor.map(rows)) {
                    return false;
                }
            }
            return true;
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** A number that changes whenever another connection has committed. */
    public long dataVersion() {
        return number("PRAGMA data_version");
    }

    public boolean isCancelled() {
        return isCancelled;
    }

    /** Makes the running statement fail, and all later ones. Any thread may call it. */
    public void cancel() {
        isCancelled = true;
        try {
            connection.getDatabase().interrupt();
        } catch (SQLException closedAlready) {
            return;
        }
    }

    public <T> List<T> list(String sql, Mapper<T> mapper, @Nullable Object... values) {
        List<T> results = new ArrayList<>();
        forEach(sql, row -> results.add(mapper.map(row)), values);
        return results;
    }

    /** Maps the first row. Returns empty if there is no row or the mapper returns null. */
    public <T> Optional<T> first(String sql, Mapper<T> mapper, @Nullable Object... values) {
        try (ResultSet rows = bind(sql, values).executeQuery()) {
            return rows.next() ? Optional.ofNullable(mapper.map(rows)) : Optional.empty();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** The first value of the first row; 0 for NULL or no row. */
    public long number(String sql, @Nullable Object... values) {
        return first(sql, row -> row.getLong(1), values).orElse(0L);
    }

    /** Prepares an uncached statement. The caller closes it and reports its errors. */
    PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** Adds an SQL function that tests two texts, and gives NULL if either is. A name keeps its first definition. */
    void define(String name, BiPredicate<String, String> test) {
        Function function = new Function() {
            @Override
            protected void xFunc() throws SQLException {
                String first = value_text(0);
                String second = value_text(1);
                try {
                    if (first == null || second == null) {
                        result();
                    } else {
                        result(test.test(first, second) ? 1 : 0);
                    }
                } catch (LogledgerException e) {
                    error(e.getMessage());
                }
            }
        };
        try {
            if (functions.add(name)) {
                Function.create(connection, name, function, 2, Function.FLAG_DETERMINISTIC);
            }
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Starts a write transaction, unless one is open. */
    public void begin() {
        if (!inTransaction) {
            execute("BEGIN IMMEDIATE");
            inTransaction = true;
        }
    }

    public boolean inTransaction() {
        return inTransaction;
    }

    /** Makes a statement the last of the open transaction. */
    public void beforeCommit(String sql) {
        dueBeforeCommit.add(sql);
    }

    /** Sets the work without which no transaction is whole. */
    public void beforeEachCommit(Runnable work) {
        beforeEachCommit = work;
    }

    public void commit() {
        if (inTransaction) {
            beforeEachCommit.run();
            dueBeforeCommit.forEach(this::execute);
            dueBeforeCommit.clear();
            execute("COMMIT");
            inTransaction = false;
        }
    }

    public void rollback() {
        if (inTransaction) {
            inTransaction = false;
            dueBeforeCommit.clear();
            // After some failures SQLite has rolled back by itself. A savepoint then opens a transaction to end.
            script("SAVEPOINT any; ROLLBACK");
        }
    }

    /** Replaces the content of an attached database. SQLite allows this only between transactions. */
    public void deserialize(String schema, byte[] image) {
        try {
            connection.deserialize(schema, image);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** Copies the main database page by page into an empty file, as the open read transaction sees it. */
    public void copyTo(Path file) {
        try {
            int result = connection.getDatabase().backup("main", file.toUri().toASCIIString(), null);
            if (result != SQLiteErrorCode.SQLITE_OK.code) {
                throw new SQLException(SQLiteErrorCode.getErrorCode(result).message, null, result);
            }
        } catch (SQLException e) {
            String reason = switch (codeOf(e)) {
                case SQLITE_FULL -> "the disk is full";
                case SQLITE_IOERR -> "a read or write failed, so a disk may be full, over a limit or failing";
                default -> e.getMessage();
            };
            throw new LogledgerException("Cannot copy " + path + " into " + file.getParent() + ": " + reason + ".", e);
        }
    }

    /**
     * Locks the database until this connection closes, and moves its write-ahead log into the file, which then needs no
     * side file. Returns false if another connection has the database open.
     */
    public boolean takeExclusively() {
        try {
            script(
                    "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT; PRAGMA journal_mode = DELETE");
            return true;
        } catch (LogledgerException e) {
            if (e.getCause() instanceof SQLException cause && codeOf(cause) == SQLiteErrorCode.SQLITE_BUSY) {
                return false;
            }
            throw e;
        }
    }

    /** Rolls back whatever is not committed. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    private PreparedStatement bind(String sql, @Nullable Object[] values) throws SQLException {
        if (isCancelled) {
            throw new SQLException("the question was cancelled");
        }
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    /** Whether SQLite failed because the file is damaged. */
    static boolean isDamage(LogledgerException failure) {
        return failure.getCause() instanceof SQLException cause && codeOf(cause) == SQLiteErrorCode.SQLITE_CORRUPT;
    }

    private static SQLiteErrorCode codeOf(SQLException failure) {
        return SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xff);
    }

    private LogledgerException explain(SQLException failure) {
        String advice = switch (codeOf(failure)) {
            case SQLITE_FULL -> "the disk is full; free some space and run again, which resumes where this stopped";
            case SQLITE_IOERR ->
                "a read or write failed, so the disk may be full, over a limit or failing; mend that and run again, which resumes where this stopped";
            case SQLITE_NOTADB -> "it is not a logledger database; name another file with --db";
            case SQLITE_CORRUPT -> "it is damaged; go back to a backup, or load into a new --db";
            case SQLITE_BUSY -> "another program keeps writing to it; run again when that is done";
            case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
                "permission denied; check the owner and mode, of its folder too";
            case SQLITE_CONSTRAINT ->
                "it refused a change, " + failure.getMessage()
                        + "; remove the index, trigger or column of your own that forbids it, and run again";
            default ->
                String.valueOf(failure.getMessage()).contains("no such ")
                        ? "a part of it was dropped or renamed, " + failure.getMessage()
                                + "; undo that, go back to a backup, or load into a new --db"
                        : failure.getMessage();
        };
        return new LogledgerException("Cannot use the database " + path + ": " + advice + ".", failure);
    }
}
