package dev.logledger.parse.formats.directive;

import static java.util.Objects.requireNonNull;

import dev.logledger.parse.files.ConfigFiles;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Typography;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the log formats in an nginx or Apache configuration, and in the files that it includes. */
public final class ServerConfig {
    private static final int DEEPEST_INCLUDE = 100;
    /** Limited because a line that matches nothing is tried against every format. */
    private static final int MOST_FORMATS = 1000;

    private static final Set<String> NGINX_KEYWORDS = Set.of("log_format", "include", "access_log");

    private static final Pattern APACHE_STATEMENT =
            Pattern.compile("(?is)[ \\t]*(?:LogFormat|CustomLog|Include|IncludeOptional|ServerRoot)[ \\t].*");
    private static final Pattern APACHE_SIGN = Pattern.compile(
            "(?im)^[ \\t]*(?:LogFormat|CustomLog|IncludeOptional|ServerRoot|<VirtualHost|(?-i:Include)(?=[ \\t][^;\\r\\n]*+$))\\b");
    private static final String NGINX_COMBINED =
            "log_format combined '$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent \"$http_referer\" \"$http_user_agent\"';";

    private Path root;
    private @Nullable LogledgerException unusable;
    private final Set<Path> seen = new HashSet<>();
    /** Keyed by text, since every virtual host may repeat the same directive. */
    private final Map<String, Directive> directives = new LinkedHashMap<>();

    private boolean apache;
    private int depth;
    private String pastingAdvice = "";

    private ServerConfig(Path file) {
        root = requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Returns the formats, longest first, since a short format may match the start of a longer one's line. */
    public static List<Directive> read(Path file) {
        ServerConfig config = new ServerConfig(file);
        config.readFile(file);
        // Formats such as Apache's stock "agent" fit any line at all.
        List<Directive> telling = config.directives.values().stream()
                .filter(found ->
                        found.layout().fills(Column.TIMESTAMP) || found.layout().fills(Column.STATUS))
                .toList();
        if (config.directives.isEmpty() && config.unusable != null) {
            throw config.unusable;
        }
        if (config.directives.isEmpty()) {
            throw new LogledgerException(file
                    + " has no log_format or LogFormat directive; name the file that has, or leave --server-config out to detect the format."
                    + config.pastingAdvice);
        }
        return (telling.isEmpty() ? config.directives.values() : telling)
                .stream()
                        .sorted(Comparator.comparing(found -> -found.layout().valueCount()))
                        .toList();
    }

    private void readFile(Path file) {
        if (depth > DEEPEST_INCLUDE) {
            throw new LogledgerException(file + ": includes nest deeper than the limit of " + DEEPEST_INCLUDE
                    + "; name the file that has the log format.");
        }
        try {
            if (seen.add(file.toRealPath())) {
                String text = ConfigFiles.read(file);
                pastingAdvice = depth == 0 ? Typography.advice(text) : pastingAdvice;
                apache |= seen.size() == 1 && APACHE_SIGN.matcher(text).find();
                if (apache) {
                    readApache(file, text);
                } else {
                    readNginx(file, text);
                }
            }
        } catch (IOException e) {
            throw LogledgerException.cannot("read " + file, e);
        } catch (InvalidPathException | PatternSyntaxException e) {
            throw new LogledgerException(
                    file + " names a file by an impossible path or wildcard; check its includes.", e);
        }
    }

    private void readNginx(Path file, String text) throws IOException {
        // A file with only log_format statements was probably typed by hand, so check its spelling. Any other file has
        // already been accepted by nginx.
        boolean typed = seen.size() == 1
                && at(
                        file.toString(),
                        () -> NginxStatements.read(text)
                                .allMatch(statement -> statement.words().get(0).equals("log_format")));
        List<NginxStatements.Statement> statements = at(
                file.toString(),
                () -> NginxStatements.read(text)
                        .filter(statement ->
                                NGINX_KEYWORDS.contains(statement.words().get(0)))
                        .toList());
        for (NginxStatements.Statement statement : statements) {
            List<String> words = statement.words();
            if (words.get(0).equals("log_format")) {
                addNginx(file + ":" + statement.line(), words, typed);
            } else if (words.get(0).equals("include") && words.size() == 2) {
                include(words.get(1), false);
            } else if (words.get(0).equals("access_log") && usesCombined(words)) {
                add(file + ":" + statement.line(), Directive.of(NGINX_COMBINED));
            }
        }
    }

    /** Skips a multi-line format, which a working configuration may have for debugging, to keep the others usable. */
    private void addUnlessItSpansLines(String place, boolean maySpanLines, Supplier<Directive> compile) {
        Directive directive;
        try {
            directive = at(place, compile);
        } catch (LogledgerException e) {
            if (!maySpanLines) {
                throw e;
            }
            unusable = e;
            return;
        }
        add(place, directive);
    }

    private void addNginx(String place, List<String> words, boolean typed) {
        addUnlessItSpansLines(
                place,
                !typed && words.stream().anyMatch(word -> word.contains("\n") || word.contains("\r")),
                () -> NginxDirective.ofStatement(words, name -> !typed));
    }

    private void add(String place, Directive directive) {
        directives.putIfAbsent(directive.text(), directive);
        if (directives.size() > MOST_FORMATS) {
            throw new LogledgerException(place + ": there are more than the limit of " + MOST_FORMATS
                    + " log formats; pass the one that wrote this log to --log-format.");
        }
    }

    private static boolean usesCombined(List<String> words) {
        return words.size() == 2
                ? !words.get(1).equals("off")
                : words.size() > 2 && words.get(2).equals("combined");
    }

    private void readApache(Path file, String text) throws IOException {
        StringBuilder statement = new StringBuilder();
        int line = 0;
        int start = 1;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String next = lines.next();
            line++;
            boolean continues = next.endsWith("\\") && lines.hasNext();
            statement.append(next, 0, next.length() - (continues ? 1 : 0));
            if (!continues) {
                if (APACHE_STATEMENT.matcher(statement).matches()) {
                    readApacheStatement(file + ":" + start, statement.toString());
                }
                statement.setLength(0);
                start = line + 1;
            }
        }
    }

    private void readApacheStatement(String place, String statement) throws IOException {
        List<String> words = ApacheDirective.words(statement);
        if (words.get(0).toLowerCase(Locale.ROOT).startsWith("include") && words.size() > 1) {
            include(words.get(1), true);
        } else if (words.get(0).equalsIgnoreCase("ServerRoot") && words.size() > 1) {
            // If the ServerRoot does not exist, this is a copied configuration; its root may be the parent of conf/.
            root = Files.isDirectory(root.resolve(words.get(1)))
                    ? root.resolve(words.get(1))
                    : root.endsWith("conf") ? root.resolve("..") : root;
        } else if (statement.contains("%")
                && (words.get(0).equalsIgnoreCase("LogFormat")
                        || (words.size() > 2 && words.get(2).contains("%")))) {
            addUnlessItSpansLines(
                    place,
                    statement.contains("\\n") || statement.contains("\\r"),
                    () -> ApacheDirective.ofStatement(statement));
        }
    }

    /** Reads included files. Missing ones are skipped, as the configuration may come from another machine. */
    private void include(String pattern, boolean entersFolders) throws IOException {
        depth++;
        for (Path match : matches(root.resolve(pattern).toAbsolutePath())) {
            try (Stream<Path> files =
                    entersFolders && Files.isDirectory(match) ? Files.walk(match.toRealPath()) : Stream.of(match)) {
                files.filter(Files::isRegularFile).sorted().forEach(this::readFile);
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
        }
        depth--;
    }

    /** Expands one name at a time, as the servers do: a name that exists is taken literally, and {@code **} means nothing more. */
    private static Set<Path> matches(Path pattern) throws IOException {
        Path parent = pattern.getParent();
        if (parent == null || Files.exists(pattern)) {
            return Set.of(pattern);
        }
        Set<Path> matches = new TreeSet<>();
        for (Path folder : matches(parent)) {
            if (Files.isDirectory(folder)) {
                try (DirectoryStream<Path> found = Files.newDirectoryStream(
                        folder, String.valueOf(pattern.getFileName()).replaceAll("[{}]", "?"))) {
                    found.forEach(matches::add);
                }
            }
        }
        return matches;
    }

    private static <T> T at(String place, Supplier<T> work) {
        try {
            return work.get();
        } catch (LogledgerException e) {
            throw new LogledgerException(place + ": " + e.getMessage(), e);
        }
    }
}
