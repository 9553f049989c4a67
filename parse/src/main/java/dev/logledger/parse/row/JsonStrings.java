package dev.logledger.parse.row;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.TextBuffer;
import dev.logledger.parse.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Appends texts to a buffer as JSON strings. The few that need escapes are left to Jackson. */
final class JsonStrings {
    private final TextBuffer json;
    private @Nullable JsonGenerator escaper;

    JsonStrings(TextBuffer json) {
        this.json = json;
    }

    void write(byte[] utf8, int from, int to) {
        if (Bytes.indexOfJsonSpecial(utf8, from, to) == to) {
            json.append('"').append(utf8, from, to).append('"');
        } else {
            writeEscaped(out -> out.writeUTF8String(utf8, from, to - from));
        }
    }

    void write(String text) {
        writeEscaped(out -> out.writeString(text));
    }

    private void writeEscaped(IOConsumer<JsonGenerator> writer) {
        try {
            escaper = escaper != null ? escaper : Json.generator(json.asStream());
            writer.accept(escaper);
            escaper.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
