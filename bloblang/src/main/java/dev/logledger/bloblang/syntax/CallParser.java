package dev.logledger.bloblang.syntax;

import dev.logledger.bloblang.library.Definition;
import dev.logledger.bloblang.library.Library;
import dev.logledger.bloblang.library.Parameter;
import dev.logledger.bloblang.run.Context;
import dev.logledger.bloblang.run.Query;
import dev.logledger.bloblang.value.MappingException;
import dev.logledger.bloblang.value.Special;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a method or function, and checks them against its definition. */
final class CallParser {
    /** Names from other languages, which are too far from ours to be found by spelling. */
    private static final Map<String, String> USUAL_SLIPS = Map.of(
            "starts_with",
            "has_prefix",
            "ends_with",
            "has_suffix",
            "to_string",
            "string",
            "ts_format_iso8601",
            "ts_format");

    private static final List<String> COUNTING = List.of("counter", "count", "random_int");

    /** A fallback whose paths read past the error's text. */
    private record LenientFallback(Query query) implements Query {
        @Override
        public Object evaluate(Context context) {
            return query.evaluate(context);
        }

        @Override
        public Object call(Context context, Object error) {
            return context.withError(error, query);
        }
    }

    private final QueryParser parser;
    private final Cursor cursor;
    private final Map<String, Query> given = new HashMap<>();
    private final List<Query> variadic = new ArrayList<>();
    private int positional;

    CallParser(QueryParser parser) {
        this.parser = parser;
        cursor = parser.cursor;
    }

    /** @param target null for a function */
    Query call(int start, String name, @Nullable Query target) {
        Definition definition = find(start, name, target == null);
        if (parser.compilation.isolated && definition.varies()) {
            throw cursor.error(start, name + "() is not allowed here");
        }
        parser.compilation.varies |= definition.varies();
        parser.compilation.counts |= target == null && COUNTING.contains(name);
        cursor.expect("(");
        parser.list(")", () -> argument(definition));
        for (Query argument : name.equals("without") ? variadic : List.<Query>of()) {
            if (argument instanceof Query.Literal literal && literal.value() instanceof String path) {
                parser.compilation.droppedKeys.add(path.substring(path.lastIndexOf('.') + 1));
            }
        }
        for (Parameter parameter : definition.parameters()) {
            if (parameter.isVariadic()) {
                given.putIfAbsent(parameter.name(), new CollectionParser(parser).arrayOf(variadic));
            } else if (!parameter.isOptional() && !given.containsKey(parameter.name())) {
                throw cursor.error(start, name + "() needs the argument " + parameter.name());
            }
        }
        try {
            return definition.call(target == null ? new Query.Literal(Special.NULL) : target, given);
        } catch (MappingException e) {
            throw cursor.error(start, name + "(): " + e.getMessage());
        }
    }

    private Definition find(int start, String name, boolean isFunction) {
        Map<String, Definition> known = isFunction ? Library.FUNCTIONS : Library.METHODS;
        Definition definition = known.get(name);
        if (definition != null) {
            return definition;
        }
        String kind = isFunction ? "function " : "method ";
        if (Library.leavesOut(name)) {
            throw cursor.error(start, "the " + kind + name + " is not supported");
        }
        Comparator<String> byDistance = Comparator.comparing(
                other -> LevenshteinDistance.getDefaultInstance().apply(name, other));
        String nearest = USUAL_SLIPS.getOrDefault(name, Collections.min(new TreeSet<>(known.keySet()), byDistance));
        throw cursor.error(start, "there is no " + kind + name + "; the nearest is " + nearest);
    }

    private void argument(Definition definition) {
        int start = cursor.at;
        String name = cursor.name();
        boolean named = !name.isEmpty() && cursor.spaces().take(":");
        if (named ? positional > 0 : positional == 0 && !given.isEmpty()) {
            throw cursor.error(start, "name all the arguments or none");
        }
        cursor.at = named ? cursor.lines().at : start;
        Parameter parameter = named ? byName(definition, name, start) : next(definition);
        Query value =
                parameter.isQuery() && !definition.name().equals("or") ? queryArgument(definition) : parser.query();
        if (parameter.isVariadic() && !named) {
            variadic.add(value);
        } else if (given.put(parameter.name(), value) != null) {
            throw cursor.error(start, "the argument " + name + " is given twice");
        }
    }

    private Query queryArgument(Definition definition) {
        boolean isCatch = definition.name().equals("catch");
        Query query = parser.rebinding(isCatch);
        return isCatch && parser.compilation.lenient && !(query instanceof Query.Lambda)
                ? new LenientFallback(query)
                : query;
    }

    private Parameter byName(Definition definition, String name, int start) {
        return definition.parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        cursor.error(start, definition.signature().replace("~", "") + " has no argument " + name));
    }

    private Parameter next(Definition definition) {
        List<Parameter> parameters = definition.parameters();
        int last = parameters.size() - 1;
        if (positional > last && (last < 0 || !parameters.get(last).isVariadic())) {
            throw cursor.error(
                    cursor.at,
                    "too many arguments for " + definition.signature().replace("~", ""));
        }
        return parameters.get(Math.min(positional++, last));
    }
}
