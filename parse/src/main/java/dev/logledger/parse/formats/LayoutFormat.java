package dev.logledger.parse.formats;

import dev.logledger.parse.formats.directive.Directive;
import dev.logledger.parse.formats.field.Variable;
import dev.logledger.parse.formats.layout.Layout;
import dev.logledger.parse.formats.layout.Template;
import dev.logledger.parse.formats.line.Escaping;
import dev.logledger.parse.formats.line.Failure;
import dev.logledger.parse.formats.line.Line;
import dev.logledger.parse.formats.line.LineParser;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A format that a layout describes.
 *
 * @param builtIn false for a user's directive, which is trusted to match the source
 */
public record LayoutFormat(About about, Layout layout, boolean builtIn) implements Format {
    /** The version shared by all user-defined layouts. Raise it when the interpretation of directives changes. */
    private static final int DIRECTIVE_VERSION = 1;

    public static LayoutFormat builtIn(
            String name, int version, String title, String template, Map<String, Variable> special, String sample) {
        return new LayoutFormat(
                new About(name, version, Kind.REQUESTS, title, sample),
                Template.of(template, special).build(Escaping.BACKSLASH),
                true);
    }

    public static LayoutFormat of(Directive directive) {
        return new LayoutFormat(
                new About(directive.name(), DIRECTIVE_VERSION, Kind.REQUESTS, directive.text(), ""),
                directive.layout(),
                false);
    }

    @Override
    public boolean isStartOf(Format other) {
        return other instanceof LayoutFormat longer && builtIn == longer.builtIn && layout.isStartOf(longer.layout);
    }

    @Override
    public LineParser newParser(FormatContext context) {
        boolean shown = context.detected.formats().contains(name()) || (builtIn && context.isNamed(this));
        boolean doubted = !shown && context.formats.stream().anyMatch(this::isStartOf);
        LineParser parser = layout.newParser(context.times, shown || !builtIn, doubted);
        if (context.detected.accessLog()) {
            return parser;
        }
        // An application log needs no reject reason, so a quick signature test can rule out most of its lines.
        Predicate<Line> signature = layout.signature();
        return (line, row) -> signature.test(line) ? parser.parse(line, row) : Failure.NOT_MINE;
    }
}
