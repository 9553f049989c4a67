package dev.logledger.pipeline.cls;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.text.Json;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in a config, with its line. {@code value} is a Map or List of nodes, a String, a Boolean, or a number's or null's token. */
record Node(Object value, int line) {
    static Node parse(String config) {
        try (JsonParser json = Json.lenientParser(Bytes.of(config))) {
            json.enable(JsonReadFeature.ALLOW_JAVA_COMMENTS.mappedFeature()).nextToken();
            Node root = read(json);
            if (json.nextToken() != null) {
                throw new Node("", json.currentTokenLocation().getLineNr())
                        .mistake("expected the end of the file; check that the brackets pair up.");
            }
            return root;
        } catch (StreamConstraintsException e) {
            throw new LogledgerException(
                    "line 1: values nest deeper than the limit of " + Json.MOST_DEPTH
                            + ", or a name or number is thousands of characters long; check that the brackets pair up.",
                    e);
        } catch (JsonProcessingException e) {
            String place = e.getLocation() == null
                    ? "line 1"
                    : "line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw new LogledgerException(
                    place + ": this is not JSON. "
                            + e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for ).*", "")
                            + (e.getOriginalMessage().contains("escape")
                                    ? ". In a regex, write each backslash twice."
                                    : "."),
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the members by canonical name, ignoring case as CLS's own examples do. Unknown names are refused. */
    Map<String, Node> members(String what, Collection<String> allowed) {
        if (!(value instanceof Map<?, ?> written)) {
            throw mistake("expected " + what + " to be an object, in braces.");
        }
        Map<String, Node> members = new HashMap<>();
        written.forEach((key, member) -> {
            Node node = (Node) member;
            String nearest = Spelling.nearest((String) key, allowed);
            if (!nearest.equalsIgnoreCase((String) key)) {
                throw node.mistake(what + " has no \"" + key + "\". Did you mean \"" + nearest + "\"?");
            }
            if (node.value != JsonToken.VALUE_NULL && members.put(nearest, node) != null) {
                throw node.mistake("\"" + nearest + "\" is given twice; keep one.");
            }
        });
        return members;
    }

    List<Node> elements(String what) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(Node.class::cast).toList();
        }
        throw mistake("expected " + what + " to be a list, in square brackets.");
    }

    String text(String what) {
        if (value instanceof String text) {
            return text;
        }
        throw mistake("expected " + what + " to be text, in double quotes.");
    }

    LogledgerException mistake(String problem) {
        return new LogledgerException("line " + line + ": " + problem);
    }

    private static Node read(JsonParser json) throws IOException {
        int line = json.currentTokenLocation().getLineNr();
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Node> members = new LinkedHashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                Node member = read(json);
                if (members.put(name, member) != null) {
                    throw member.mistake("\"" + name + "\" is given twice; keep one.");
                }
            }
            return new Node(members, line);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Node> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(json));
            }
            return new Node(elements, line);
        }
        return new Node(
                token == JsonToken.VALUE_STRING ? json.getText() : token.isBoolean() ? json.getBooleanValue() : token,
                line);
    }
}
