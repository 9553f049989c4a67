package dev.logledger.bloblang.syntax;

import dev.logledger.bloblang.run.Program;
import dev.logledger.bloblang.run.Query;
import dev.logledger.bloblang.run.Statement;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is learnt while one mapping, with the files it imports, is compiled. */
public final class Compilation {
    /** Whether bare names may be variables, and paths in {@code catch} read past the error's text. */
    final boolean lenient;

    final Map<String, Statement> maps = new HashMap<>();
    final Set<String> warnings = new LinkedHashSet<>();
    final Set<Path> imported = new HashSet<>();
    final Set<String> droppedKeys = new LinkedHashSet<>();
    boolean hasSingleQuotes;
    boolean varies;
    boolean counts;
    /** Whether the source may be a message's data, and so must not reach the machine. */
    boolean isolated;

    public Compilation(boolean lenient) {
        this.lenient = lenient;
    }

    /** Compiles the argument of {@code bloblang()}. A failure gives only its place, since the source may be data. */
    public static Program isolated(String source) {
        Compilation compilation = new Compilation(false);
        compilation.isolated = true;
        try {
            return new Program(compilation.mapping(source, Path.of("")), compilation.maps());
        } catch (SyntaxException e) {
            throw new MappingException(
                    "the mapping is invalid or not allowed at line " + e.line() + ", column " + e.column());
        }
    }

    /** @param folder what imports are relative to */
    public Statement mapping(String source, Path folder) {
        return new StatementParser(new Cursor(source), this, folder).mapping();
    }

    /** Text with queries in {@code ${! ... }}. */
    public Query interpolation(String source) {
        Cursor cursor = new Cursor(source);
        List<Query> parts = new ArrayList<>();
        Matcher opening = Pattern.compile("\\$\\{\\{(![^}]*)}}|\\$\\{!").matcher(source);
        while (opening.find(cursor.at)) {
            parts.add(new Query.Literal(source.substring(cursor.at, opening.start())));
            cursor.at = opening.end();
            if (opening.group(1) == null) {
                parts.add(new QueryParser(cursor.lines(), this, new Names()).query());
                cursor.lines().expect("}");
            } else {
                parts.add(new Query.Literal("${" + opening.group(1) + "}"));
            }
        }
        parts.add(new Query.Literal(source.substring(cursor.at)));
        return context -> parts.stream()
                .map(part -> Values.display(part.evaluate(context)))
                .collect(Collectors.joining());
    }

    public Map<String, Statement> maps() {
        return Map.copyOf(maps);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public boolean hasSingleQuotes() {
        return hasSingleQuotes;
    }

    public List<String> droppedKeys() {
        return List.copyOf(droppedKeys);
    }

    public boolean counts() {
        return counts;
    }

    public boolean varies() {
        return varies;
    }
}
