package dev.logledger.explorer.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.eclipse.jetty.util.ajax.JSON;

/**
 * How one kind of question is answered.
 *
 * @param isDownload whether the browser saves it as a file
 */
public record Answer(String mediaType, boolean isDownload, Body body) {
    /** Writes an answer, and leaves the stream open. */
    public interface Body {
        void write(Question question, OutputStream out) throws IOException;
    }

    /** Makes an answer of maps, lists, texts, numbers and truth values. */
    interface Tree {
        Map<String, ?> of(Question question) throws IOException;
    }

    static Answer json(Tree tree) {
        return new Answer(
                "application/json",
                false,
                (question, out) ->
                        out.write(new JSON().toJSON(tree.of(question)).getBytes(UTF_8)));
    }

    static Answer download(String mediaType, Body body) {
        return new Answer(mediaType, true, body);
    }
}
