package dev.logledger.report.dimension;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.ledger.store.query.NamedValues;
import dev.logledger.ledger.store.query.Projection;
import dev.logledger.parse.row.Column;
import dev.logledger.parse.text.LogledgerException;
import dev.logledger.parse.text.Spelling;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The dimensions of one question, which give each event its group. Not thread-safe. */
public final class Dimensions {
    public static final String REFERRER_SITE = "referrer_site";

    private static final String CRAWLER = "crawler";

    private record Dimension(Function<Event, @Nullable Object> value, Column... needs) {}

    private final List<String> names;
    private final List<Dimension> chosen = new ArrayList<>();
    private final List<String> stored = new ArrayList<>();

    /** Throws if a name is neither a derived dimension, a column nor a field. */
    public Dimensions(List<String> names, Ledger ledger, LocalClock clock, Lookups lookups) {
        this.names = names;
        Map<String, Dimension> derived = derived(clock, lookups);
        for (String name : names) {
            if (name.equals("country") && lookups.countries() == null) {
                throw new LogledgerException(
                        "The dimension country needs --geoip FILE.mmdb. For a logged field of that name, write fields.country.");
            } else if (derived.containsKey(name)) {
                chosen.add(derived.get(name));
            } else if (NamedValues.exists(ledger, name)) {
                int index = stored.size();
                stored.add(name);
                chosen.add(new Dimension(event -> event.named().get(index)));
            } else {
                Set<String> known = NamedValues.known(ledger);
                known.addAll(derived.keySet());
                throw new LogledgerException("There is no dimension, column or field '" + name + "'. Did you mean '"
                        + Spelling.nearest(name, known) + "'? 'logledger top --help' lists the dimensions.");
            }
        }
    }

    public List<String> names() {
        return names;
    }

    /** What a source must read for these dimensions, and for the columns that the caller measures. */
    public Projection projection(Set<Column> measured) {
        Set<Column> columns = new HashSet<>(measured);
        chosen.forEach(dimension -> columns.addAll(List.of(dimension.needs)));
        return new Projection(columns, stored);
    }

    /**
     * Returns the event's values, or null if it belongs to no group: it has none of the values, or is asked for a crawler
     * or a referring site that it lacks.
     */
    public @Nullable GroupKey groupOf(Event event) {
        List<@Nullable Object> values = new ArrayList<>(chosen.size());
        boolean hasValue = false;
        for (int i = 0; i < chosen.size(); i++) {
            Object value = chosen.get(i).value.apply(event);
            if (value == null && (names.get(i).equals(CRAWLER) || names.get(i).equals(REFERRER_SITE))) {
                return null;
            }
            hasValue |= value != null;
            values.add(value);
        }
        return hasValue ? new GroupKey(values) : null;
    }

    private static Map<String, Dimension> derived(LocalClock clock, Lookups lookups) {
        Browsers browsers = new Browsers();
        Memo<String> browser = new Memo<>(browsers::browser);
        Memo<String> system = new Memo<>(browsers::system);
        Memo<String> crawler =
                new Memo<>(agent -> Machine.of(agent).map(Machine::name).orElse(""));
        Memo<Referrer> referrers = new Memo<>(Referrer::of);
        Countries countries = lookups.countries();
        Map<String, Dimension> all = new HashMap<>();
        all.put("route", text(event -> Routes.route(event.path()), Column.PATH));
        all.put("section", text(event -> Routes.section(event.path()), Column.PATH));
        all.put(CRAWLER, text(event -> crawler.of(event.agent()), Column.USER_AGENT));
        all.put(
                "verified",
                new Dimension(
                        event -> lookups.ranges().verify(crawler.of(event.agent()), event.ip()),
                        Column.USER_AGENT,
                        Column.IP));
        all.put(
                REFERRER_SITE,
                text(
                        event -> {
                            Referrer referrer = referrers.of(event.referrer());
                            return referrer.isElsewhereThan(event.host()) ? referrer.site() : "";
                        },
                        Column.REFERRER,
                        Column.HOST));
        all.put("browser", text(event -> browser.of(event.agent()), Column.USER_AGENT));
        all.put("system", text(event -> system.of(event.agent()), Column.USER_AGENT));
        all.put("country", text(event -> countries == null ? "" : countries.of(event.ip()), Column.IP));
        all.put("minute", time(second -> clock.start(Step.MINUTE, second), clock::format));
        all.put("hour", time(second -> clock.start(Step.HOUR, second), clock::format));
        all.put("day", time(clock::epochDay, day -> LocalDate.ofEpochDay(day).toString()));
        all.put("file", text(event -> event.file().path(), Column.SOURCE_ID));
        all.put("origin", text(event -> event.file().origin(), Column.SOURCE_ID));
        return all;
    }

    private static Dimension text(Function<Event, String> value, Column... needs) {
        return new Dimension(
                event -> {
                    String text = value.apply(event);
                    return text.isEmpty() ? null : text;
                },
                needs);
    }

    /** Writing a time is slow, and the next event is nearly always of the same period. */
    private static Dimension time(LongUnaryOperator periodOf, LongFunction<String> written) {
        long[] period = {Event.NO_TIME};
        String[] text = {""};
        return text(
                event -> {
                    if (event.hasTime() && periodOf.applyAsLong(event.second()) != period[0]) {
                        period[0] = periodOf.applyAsLong(event.second());
                        text[0] = written.apply(period[0]);
                    }
                    return event.hasTime() ? text[0] : "";
                },
                Column.TIMESTAMP);
    }
}
