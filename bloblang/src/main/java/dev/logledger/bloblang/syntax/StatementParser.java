package dev.logledger.bloblang.syntax;

import static java.util.Objects.requireNonNull;

import dev.logledger.bloblang.run.Context;
import dev.logledger.bloblang.run.Query;
import dev.logledger.bloblang.run.Statement;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Special;
import dev.logledger.bloblang.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads the statements of one file. */
final class StatementParser {
    private final Cursor cursor;
    private final Compilation compilation;
    private final Path folder;
    private Names names = new Names();
    private boolean inMap;
    private int depth;

    StatementParser(Cursor cursor, Compilation compilation, Path folder) {
        this.cursor = cursor;
        this.compilation = compilation;
        this.folder = folder;
        cursor.take("\ufeff");
    }

    /** Statements, or one query that becomes {@code root}. */
    Statement mapping() {
        int start = cursor.lines().at;
        if (cursor.atEnd()) {
            throw cursor.expected("a statement such as root = this");
        }
        try {
            Statement all = statements();
            if (!cursor.atEnd()) {
                throw cursor.expected("a statement");
            }
            names.settle(compilation);
            return all;
        } catch (SyntaxException asStatements) {
            cursor.at = start;
            names = new Names();
            try {
                return soleQuery();
            } catch (SyntaxException asQuery) {
                throw asQuery.offset > asStatements.offset ? asQuery : asStatements;
            }
        }
    }

    private Statement soleQuery() {
        Statement only = assignment((context, value) -> context.setRoot(List.of(), value));
        if (!cursor.lines().atEnd()) {
            throw cursor.expected("the end of the mapping");
        }
        return only;
    }

    private Statement statements() {
        List<Statement> statements = new ArrayList<>();
        while (!cursor.lines().atEnd() && !cursor.sees("}")) {
            statements.add(statement());
            if (!cursor.spaces().atEnd() && !cursor.sees("\n") && !cursor.sees("}")) {
                throw cursor.expected("the end of the line");
            }
        }
        return Statement.block(statements);
    }

    private Statement statement() {
        int start = cursor.at;
        String word = cursor.name();
        boolean isKeyword =
                !cursor.sees(".") && (word.equals("meta") || !cursor.spaces().sees("="));
        return switch (isKeyword ? word : "") {
            case "let" -> let();
            case "meta" -> meta(start);
            case "if" -> conditional();
            case "map" -> map(start);
            case "import", "from" -> file(word.equals("from"));
            default -> {
                cursor.at = start;
                yield path();
            }
        };
    }

    private Statement path() {
        List<String> keys = new ArrayList<>();
        if (!cursor.takeWord("root") && !cursor.takeWord("this")) {
            keys.add(cursor.key("a statement"));
        }
        while (cursor.take(".")) {
            keys.add(cursor.key("a field name"));
        }
        List<String> path = List.copyOf(keys);
        cursor.spaces().expect("=");
        if (!path.isEmpty() && cursor.spaces().sees("deleted()")) {
            compilation.droppedKeys.add(path.get(path.size() - 1));
        }
        cursor.spaces();
        return assignment((context, value) -> context.setRoot(path, value));
    }

    private Statement let() {
        String name = cursor.key("a variable's name");
        Statement let = afterEquals((context, value) -> context.setVariable(name, value));
        names.declared.add(name);
        return let;
    }

    private Statement meta(int start) {
        if (inMap) {
            throw cursor.error(start, "a map cannot set metadata");
        } else if (cursor.spaces().sees("=")) {
            return afterEquals((context, value) ->
                    context.replaceMetadata(value == Special.DELETED ? Map.of() : Values.object(value)));
        }
        String key = cursor.key("a metadata key");
        return afterEquals((context, value) -> context.setMetadata(key, value));
    }

    private Statement afterEquals(BiConsumer<Context, Object> store) {
        cursor.spaces().expect("=");
        cursor.spaces();
        return assignment(store);
    }

    private Statement assignment(BiConsumer<Context, Object> store) {
        String place = "failed assignment (line " + cursor.line(cursor.at) + ")";
        Query query = query();
        return context -> {
            try {
                Object value = query.evaluate(context);
                if (value != Special.NOTHING) {
                    store.accept(context, value);
                }
            } catch (MappingException e) {
                throw e.in(place);
            }
        };
    }

    private Statement conditional() {
        String place = "failed condition (line " + cursor.line(cursor.at) + ")";
        Query condition = query();
        Statement then = block();
        int end = cursor.at;
        Statement otherwise;
        if (cursor.lines().takeWord("else")) {
            otherwise = cursor.lines().takeWord("if") ? nested(this::conditional) : block();
        } else {
            cursor.at = end;
            otherwise = Statement.block(List.of());
        }
        return context -> (holds(condition, context, place) ? then : otherwise).execute(context);
    }

    private static boolean holds(Query condition, Context context, String place) {
        try {
            Object value = condition.evaluate(context);
            if (value instanceof Boolean holds) {
                return holds;
            }
            throw Values.expected("bool", value);
        } catch (MappingException e) {
            throw e.in(place);
        }
    }

    private Statement block() {
        cursor.lines().expect("{");
        Statement block = nested(this::statements);
        cursor.expect("}");
        return block;
    }

    private Statement nested(Supplier<Statement> reader) {
        if (++depth > QueryParser.DEEPEST) {
            throw cursor.error(cursor.at, "blocks nest deeper than the limit of " + QueryParser.DEEPEST);
        }
        Statement statement = reader.get();
        depth--;
        return statement;
    }

    private Statement map(int start) {
        String name = cursor.key("the map's name");
        if (depth > 0) {
            throw cursor.error(start, "a map must be declared outside any block");
        }
        Names outer = names;
        names = new Names();
        inMap = true;
        Statement body = block();
        names.settle(compilation);
        inMap = false;
        names = outer;
        if (compilation.maps.put(name, body) != null) {
            throw cursor.error(start, "there is already a map " + name);
        }
        return Statement.block(List.of());
    }

    /** Both keywords take a file's maps; {@code from} also runs its statements. */
    private Statement file(boolean runs) {
        int start = cursor.at;
        if (compilation.isolated) {
            throw cursor.error(start, "imports are not allowed here");
        } else if (cursor.peek() != '"') {
            throw cursor.expected("a file's name in quotes");
        }
        String name = cursor.string();
        try {
            Path file = folder.resolve(name).toRealPath();
            // The file may be another by the time a result is checked.
            compilation.varies = true;
            if (compilation.imported.add(file)) {
                Statement statements = compilation.mapping(Files.readString(file), requireNonNull(file.getParent()));
                return runs ? statements : Statement.block(List.of());
            } else if (runs) {
                throw cursor.error(start, name + " is already being read");
            }
            return Statement.block(List.of());
        } catch (IOException | InvalidPathException e) {
            throw cursor.error(start, "cannot read " + name + " as UTF-8 text; is the path right?");
        } catch (SyntaxException e) {
            throw cursor.error(start, "in " + name + ", " + e.getMessage());
        }
    }

    private Query query() {
        return new QueryParser(cursor.spaces(), compilation, names).query();
    }
}
