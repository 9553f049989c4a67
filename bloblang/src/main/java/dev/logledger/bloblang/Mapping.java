package dev.logledger.bloblang;

import dev.logledger.bloblang.run.Context;
import dev.logledger.bloblang.run.Query;
import dev.logledger.bloblang.run.Statement;
import dev.logledger.bloblang.syntax.Compilation;
import dev.logledger.bloblang.value.Limits;
import dev.logledger.bloblang.value.Message;
import dev.logledger.bloblang.value.Special;
import dev.logledger.bloblang.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A compiled Bloblang mapping. Any number of threads may share it. */
public final class Mapping {
    private final Statement statements;
    private final Map<String, Statement> maps;
    private final Compilation compilation;

    private Mapping(Statement statements, Compilation compilation) {
        this.statements = statements;
        this.compilation = compilation;
        maps = compilation.maps();
    }

    /**
     * Compiles a mapping with Bento's meaning, or leniently if it has a string in single quotes, which Bento could not run.
     *
     * @throws SyntaxException saying where it is wrong
     */
    public static Mapping compile(String source) {
        Mapping mapping = compile(source, false, Path.of(""));
        return mapping.hasSingleQuotes() ? compile(source, true, Path.of("")) : mapping;
    }

    /**
     * @param lenient whether a bare name may be a variable, and a path in {@code catch} reads past the error's text
     * @param folder what imports are relative to
     */
    public static Mapping compile(String source, boolean lenient, Path folder) {
        Compilation compilation = new Compilation(lenient);
        return new Mapping(compilation.mapping(source, folder), compilation);
    }

    /** Compiles text with queries in {@code ${! ... }} to a mapping whose result is that text. */
    public static Mapping interpolation(String source, boolean lenient) {
        Compilation compilation = new Compilation(lenient);
        Query text = compilation.interpolation(source);
        return new Mapping(context -> context.setRoot(List.of(), text.evaluate(context)), compilation);
    }

    /**
     * The new message, or none if the mapping deletes it.
     *
     * @throws MappingException if the mapping fails on it
     */
    public Optional<Message> map(Message message) {
        return map(List.of(message), 0);
    }

    /** As {@link #map(Message)}, for one message of a batch. */
    public Optional<Message> map(List<Message> batch, int index) {
        return result(run(new Context(batch, index, maps, Compilation::isolated)));
    }

    /** As {@link #map(List, int)}, but {@code root} starts as the message's value. */
    public Optional<Message> mutate(List<Message> batch, int index) {
        Context context = new Context(batch, index, maps, Compilation::isolated);
        context.startFromMessage();
        return result(run(context));
    }

    /** What the mapping leaves in {@code root}, as one of the {@link Values}. */
    public Object evaluate(List<Message> batch, int index) {
        return run(new Context(batch, index, maps, Compilation::isolated)).root();
    }

    private Context run(Context context) {
        try {
            statements.execute(context);
            return context;
        } catch (StackOverflowError e) {
            throw Limits.tooDeep();
        }
    }

    private static Optional<Message> result(Context context) {
        Object root = context.assignedRoot();
        Message message = context.message().withMetadata(context.metadata());
        return root == Special.DELETED
                ? Optional.empty()
                : Optional.of(root == Special.NOTHING ? message : message.withPayload(root));
    }

    /** Where it means something else here than in Bento, or likely not what its author meant. */
    public List<String> warnings() {
        return compilation.warnings();
    }

    public boolean hasSingleQuotes() {
        return compilation.hasSingleQuotes();
    }

    /** The keys that it assigns {@code deleted()}, or names in {@code without}: of a path, the last. */
    public List<String> droppedKeys() {
        return compilation.droppedKeys();
    }

    /** Whether its result depends on how many messages came before, as with {@code counter()}. */
    public boolean counts() {
        return compilation.counts();
    }

    /** Whether it can give another result for the same message, as one that calls {@code now()} does. */
    public boolean varies() {
        return compilation.varies();
    }
}
