package dev.logledger.pipeline.benthos;

import dev.logledger.bloblang.library.YamlCycles;
import dev.logledger.parse.text.LogledgerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A named value in a config. An absent value has a null node, and the line of its parent. */
record Yaml(String name, @Nullable Node node, int line) {
    private static final int MOST_VALUES = 100_000;
    private static final int DEEPEST = 100;

    static Yaml parse(String text) {
        Yaml root = new Yaml("the config", null, 1);
        LoadSettings settings =
                LoadSettings.builder().setSchema(new CoreSchema()).build();
        try {
            if (YamlCycles.existIn(new Parse(settings).parseString(text))) {
                throw root.tooLarge();
            }
            for (Node document : new Compose(settings).composeAllFromString(text)) {
                if (!root.isAbsent() && !child("", document).isAbsent()) {
                    throw child("", document).mistake("a second YAML document starts here; keep one in each file.");
                }
                root = root.isAbsent() ? new Yaml(root.name, document, 1) : root;
            }
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(Mark::getLine).orElse(0) + 1;
            throw new LogledgerException(
                    "line " + line + ": this is not YAML: " + e.getProblem() + ". Check the indentation and quotes.",
                    e);
        } catch (YamlEngineException | IllegalArgumentException | ClassCastException | IndexOutOfBoundsException e) {
            // The library throws the last three for some bad escapes and tags.
            throw new LogledgerException("line 1: this YAML cannot be used: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw root.tooLarge();
        }
        root.descendants();
        return root;
    }

    /** Returns this value and all nested values, with aliases expanded. */
    List<Yaml> descendants() {
        List<Yaml> all = new ArrayList<>();
        collect(all, 0);
        return all;
    }

    private void collect(List<Yaml> all, int depth) {
        if (depth > DEEPEST || all.size() > MOST_VALUES) {
            throw tooLarge();
        }
        all.add(this);
        (node instanceof SequenceNode ? elements() : isObject() ? members().values() : List.<Yaml>of())
                .forEach(child -> child.collect(all, depth + 1));
    }

    private LogledgerException tooLarge() {
        return mistake(
                "values nest deeper than the limit of " + DEEPEST + ", or number more than " + MOST_VALUES + ".");
    }

    /** Returns the text span of each member not in {@code kept}, from the end of its key, in code points. */
    Map<Integer, Integer> spansBesides(String... kept) {
        Map<Integer, Integer> spans = new HashMap<>();
        for (NodeTuple member : node instanceof MappingNode object ? object.getValue() : List.<NodeTuple>of()) {
            int from = member.getKeyNode().getEndMark().orElseThrow().getIndex();
            int to = member.getValueNode().getEndMark().orElseThrow().getIndex();
            // An alias ends where its anchor does, which is earlier.
            if (to > from
                    && !List.of(kept)
                            .contains(child("a key", member.getKeyNode()).text())) {
                spans.put(from, to);
            }
        }
        return spans;
    }

    boolean isAbsent() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    boolean isObject() {
        return node instanceof MappingNode;
    }

    Map<String, Yaml> members() {
        Map<String, Yaml> members = new LinkedHashMap<>();
        if (node instanceof MappingNode object) {
            for (NodeTuple member : object.getValue()) {
                Yaml key = child("a key", member.getKeyNode());
                if (members.put(key.text(), new Yaml(key.text(), member.getValueNode(), key.line)) != null) {
                    throw key.mistake(key.text() + " is given twice; keep one.");
                }
            }
        } else if (!isAbsent()) {
            throw mistake("expected " + name + " to hold keys and values.");
        }
        return members;
    }

    /** Returns this value, after refusing any key but {@code keys}. */
    Yaml allowing(String... keys) {
        members().forEach((key, member) -> {
            if (!List.of(keys).contains(key)) {
                throw member.mistake(key + " is not supported in " + name
                        + (keys.length == 0 ? "." : ", which takes " + String.join(", ", keys) + "."));
            }
        });
        return this;
    }

    Yaml get(String key) {
        return members().getOrDefault(key, new Yaml(key, null, line));
    }

    List<Yaml> elements() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(element -> child("an item of " + name, element))
                    .toList();
        } else if (isAbsent()) {
            return List.of();
        }
        throw mistake("expected " + name + " to be a list, with \"- \" before each item.");
    }

    String text() {
        if (isAbsent() || !(node instanceof ScalarNode scalar)) {
            throw mistake(
                    isAbsent()
                            ? name + " is missing."
                            : "expected " + name + " to be text; put it in quotes, or after \"|\".");
        }
        Environment.unsetIn(scalar.getValue()).ifPresent(variable -> {
            throw mistake("the environment variable " + variable + " is not set; set it, or write ${" + variable
                    + ":default}.");
        });
        return scalar.getValue();
    }

    String text(String otherwise) {
        return isAbsent() ? otherwise : text();
    }

    /** Returns the text, which must be one of {@code choices}. The first is the default. */
    String choice(String... choices) {
        String text = text(choices[0]);
        if (!List.of(choices).contains(text)) {
            throw mistake(
                    "the " + name + " " + text + " is not supported; there are " + String.join(", ", choices) + ".");
        }
        return text;
    }

    boolean flag(boolean otherwise) {
        String text = text(Boolean.toString(otherwise)).toLowerCase(Locale.ROOT);
        if (!text.matches("true|false|yes|no|on|off")) {
            throw mistake("expected " + name + " to be true or false.");
        }
        return text.matches("true|yes|on");
    }

    int count(int otherwise) {
        String text = text(Integer.toString(otherwise));
        if (!text.matches("\\d{1,9}")) {
            throw mistake("expected " + name + " to be a whole number below a billion.");
        }
        return Integer.parseInt(text);
    }

    /** Returns the line of the file on which this value's text starts. */
    int firstLineOfText() {
        boolean isBlock = node instanceof ScalarNode scalar
                && (scalar.getScalarStyle() == ScalarStyle.LITERAL || scalar.getScalarStyle() == ScalarStyle.FOLDED);
        return line + (isBlock ? 1 : 0);
    }

    LogledgerException mistake(String problem) {
        return new LogledgerException("line " + line + ": " + problem);
    }

    private static Yaml child(String name, Node node) {
        return new Yaml(name, node, node.getStartMark().map(Mark::getLine).orElse(0) + 1);
    }
}
