package dev.logledger.report.section;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.Traffic;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.store.query.Selection;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Pair;
import dev.logledger.report.count.Visitors;
import dev.logledger.report.table.Table;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pages, visitors, and what crawlers fetch. */
final class AudienceSection implements SectionBuilder {
    private static final int AGENTS_NAMED = 2000;
    private static final int AGENTS_REMEMBERED = 20_000;
    private static final Agents.Names RARE = new Agents.Names("(rare agents)", "(rare agents)");
    private static final String LEFT_OUT = "Without errors, assets and self-declared bots.";

    private record Agent(boolean isBot, long hash) {}

    private final Agents agents = new Agents();
    private final Map<String, Agent> known = new HashMap<>();
    private final Visitors visitors = new Visitors();
    private final Counter<String> pages = new Counter<>();
    private final Counter<String> referrers = new Counter<>();
    private final Counter<String> clients = new Counter<>();
    private final Counter<String> people = new Counter<>();
    private final Counter<String> bots = new Counter<>();
    private final Counter<Pair> botPaths = new Counter<>();
    private final Counter<Pair> botStatuses = new Counter<>();

    @Override
    public void add(Event request) {
        if (!request.isRequest()) {
            return;
        }
        agents.prepare();
        if (known.size() > AGENTS_REMEMBERED || request.agent().length() > Agents.LONGEST) {
            known.clear();
        }
        Agent agent =
                known.computeIfAbsent(request.agent(), text -> new Agent(Traffic.isBot(text), Visitors.hash(text, 0)));
        if (!request.ip().isEmpty()) {
            clients.add(request.ip());
        }
        if (agent.isBot) {
            bots.add(request.agent());
            botPaths.add(new Pair(request.agent(), request.host() + request.path()));
            botStatuses.add(new Pair(request.agent(), request.status() < 0 ? "-" : Integer.toString(request.status())));
        } else if (request.status() < 400 && !request.path().isEmpty() && !Traffic.isAsset(request.path())) {
            pages.add(request.host() + request.path());
            people.add(request.agent());
            if (!request.referrer().isEmpty()) {
                int query = request.referrer().indexOf('?');
                referrers.add(
                        query < 0 ? request.referrer() : request.referrer().substring(0, query));
            }
            if (request.second() != Event.NO_TIME) {
                visitors.add(Math.floorDiv(request.second(), 86_400), request.ip(), agent.hash);
            }
        }
    }

    @Override
    public List<Section> build(Ledger ledger, Selection selection) {
        return known.isEmpty() ? List.of() : sections();
    }

    private List<Section> sections() {
        Map<String, Agents.Names> names = agents.name(Stream.of(people, bots)
                .flatMap(counter -> counter.top(AGENTS_NAMED).stream())
                .map(Map.Entry::getKey)
                .toList());
        UnaryOperator<String> browser = agent -> names.getOrDefault(agent, RARE).browser();
        Table daily =
                Table.of("daily_visitors", "Daily visitors", Table.Shape.SERIES, "day:Day:TEXT", "visitors:Visitors");
        visitors.byDay()
                .forEach((day, count) -> daily.add(LocalDate.ofEpochDay(day).toString(), count));
        return List.of(
                new Section(
                        "Pages and visitors",
                        List.of(
                                daily.noting("A visitor is a distinct address and user agent on a UTC day. " + LEFT_OUT)
                                        .estimateIf(visitors.isEstimate()),
                                Table.ranking("top_pages", "Top pages", "page:Page", "requests:Views", pages)
                                        .noting(LEFT_OUT),
                                Table.ranking(
                                                "referrers",
                                                "Referrers",
                                                "referrer:Referrer",
                                                "requests:Views",
                                                referrers)
                                        .noting("Of page views, without their query strings."),
                                Table.ranking(
                                                "browsers",
                                                "Browsers",
                                                "browser:Browser",
                                                "requests:Views",
                                                grouped(people, browser))
                                        .estimateIf(isPartlyNamed(people)),
                                Table.ranking(
                                                "systems",
                                                "Systems",
                                                "system:System",
                                                "requests:Views",
                                                grouped(
                                                        people,
                                                        agent -> names.getOrDefault(agent, RARE)
                                                                .system()))
                                        .estimateIf(isPartlyNamed(people)),
                                Table.ranking("clients", "Busiest clients", "ip:Address", "requests:Requests", clients)
                                        .noting("Of all requests."))),
                new Section("Crawlers", List.of(crawlers(browser))));
    }

    private static boolean isPartlyNamed(Counter<String> agents) {
        return agents.isEstimate() || agents.top(AGENTS_NAMED + 1).size() > AGENTS_NAMED;
    }

    private static Counter<String> grouped(Counter<String> counter, UnaryOperator<String> group) {
        Counter<String> groups = new Counter<>();
        counter.forEach((key, count) -> groups.add(group.apply(key), count));
        return groups;
    }

    private Table crawlers(UnaryOperator<String> nameOf) {
        Table table = Table.of(
                "claimed_crawlers",
                "Claimed crawlers",
                Table.Shape.WIDE,
                "name:Claims to be:TEXT",
                "requests:Requests",
                "statuses:Statuses:TEXT",
                "paths:Fetched most:TEXT");
        for (Map.Entry<String, Long> crawler : grouped(bots, nameOf).top(Table.TOP)) {
            Predicate<String> isIts = agent -> nameOf.apply(agent).equals(crawler.getKey());
            table.add(
                    crawler.getKey(),
                    crawler.getValue(),
                    commonest(botStatuses, isIts, 5),
                    commonest(botPaths, isIts, 3));
        }
        return table.noting("Named by their user agents, which prove nothing.")
                .estimateIf(isPartlyNamed(bots) || botPaths.isEstimate() || botStatuses.isEstimate());
    }

    private static String commonest(Counter<Pair> counter, Predicate<String> agent, int limit) {
        Counter<String> values = new Counter<>();
        counter.forEach((pair, count) -> {
            if (agent.test(pair.first())) {
                values.add(pair.second(), count);
            }
        });
        return values.top(limit).stream()
                .map(value -> value.getKey() + " (" + value.getValue() + ")")
                .collect(Collectors.joining(", "));
    }
}
