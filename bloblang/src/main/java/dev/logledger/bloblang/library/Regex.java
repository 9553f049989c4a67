package dev.logledger.bloblang.library;

import com.google.re2j.PatternSyntaxException;
import dev.logledger.bloblang.run.Context;
import dev.logledger.bloblang.value.MappingException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A compiled pattern that finds matches as Go does, within the message's limits. */
final class Regex {
    private final Re2 pattern;
    /** Each group's name, or its number if it has none. */
    private final String[] names;

    Regex(String source) {
        try {
            pattern = new Re2(source);
        } catch (PatternSyntaxException e) {
            throw new MappingException("not a valid regular expression: " + e.getDescription());
        }
        names = new String[pattern.groupCount() + 1];
        Arrays.setAll(names, Integer::toString);
        pattern.namedGroups().forEach((name, number) -> names[number] = name);
    }

    /** The number of the group with this name or number, or -1. */
    int groupNumber(String name) {
        int number = name.matches("0|[1-9]\\d{0,8}")
                ? Integer.parseInt(name)
                : pattern.namedGroups().getOrDefault(name, -1);
        return number < names.length ? number : -1;
    }

    Search search(String text, Context context) {
        return new Search(text, context);
    }

    /** Steps through the matches in one text. */
    final class Search {
        private final String text;
        private final Context context;
        private final Metered metered;
        private Re2.Match match = new Re2.Match(0, 0, number -> null);
        private int position;
        private int previousEnd = -1;

        private Search(String text, Context context) {
            this.text = text;
            this.context = context;
            metered = new Metered(text, context, pattern.programSize());
        }

        /** Unlike Java, Go skips an empty match right after another match. */
        boolean next() {
            while (position <= text.length() && find()) {
                int end = match.end();
                boolean empty = match.start() == end;
                boolean skipped = empty && end == previousEnd;
                previousEnd = end;
                position = end;
                if (empty) {
                    position += end < text.length() ? Character.charCount(text.codePointAt(end)) : 1;
                }
                if (!skipped) {
                    return true;
                }
            }
            return false;
        }

        private boolean find() {
            Optional<Re2.Match> found = text.length() < Metered.BATCH
                    ? pattern.find(text, position)
                    : pattern.findByRe2j(metered, position);
            match = found.orElse(match);
            return found.isPresent();
        }

        int start() {
            return match.start();
        }

        int end() {
            return match.end();
        }

        /** Empty for a group that took no part in the match. */
        String group(int number) {
            String group = match.group(number);
            context.spend(1 + group.length() / 16);
            return group;
        }

        List<String> groups() {
            return IntStream.range(0, names.length).mapToObj(this::group).toList();
        }

        Map<String, Object> groupsByName() {
            Map<String, Object> groups = new LinkedHashMap<>();
            for (int i = 0; i < names.length; i++) {
                groups.put(names[i], group(i));
            }
            return groups;
        }
    }

    /** Charges for reading. One search is linear, but each of many may read to the end of the text. */
    private static final class Metered extends WatchedText {
        static final int BATCH = 1024;

        private final Context context;
        private final long stepsPerBatch;
        private int reads;

        Metered(String text, Context context, int programSize) {
            super(text);
            this.context = context;
            stepsPerBatch = BATCH / 4 + programSize;
        }

        @Override
        public char charAt(int index) {
            if (++reads % BATCH == 0) {
                context.spend(stepsPerBatch);
            }
            return text.charAt(index);
        }
    }
}
