package dev.logledger.report.aggregate;

import dev.logledger.ledger.columns.Grouping;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.query.PartReader;
import dev.logledger.ledger.traffic.Canonical;
import dev.logledger.ledger.traffic.Machines;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.ledger.traffic.PageViews;
import dev.logledger.ledger.traffic.Visitors;
import dev.logledger.parse.row.Column;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Pair;
import dev.logledger.report.count.TextCounter;
import dev.logledger.report.dimension.Browsers;
import dev.logledger.report.dimension.Countries;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.dimension.Machine;
import dev.logledger.report.dimension.Referrer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What people viewed, and what machines fetched. */
public final class AudienceCounts {
    public final Visitors visitors;
    public final TextCounter pages = new TextCounter(TextCounter.LARGE);
    public final TextCounter clients = new TextCounter(TextCounter.LARGE / 2);
    public final Counter<String> referringSites = new Counter<>();
    public final Counter<String> countries = new Counter<>();

    /** Page views by user agent, without the versions that tell no browsers apart. */
    public final Counter<String> people = new Counter<>();

    /** Requests by a machine's name and its kind. */
    public final Counter<Pair> machines = new Counter<>();

    /** Requests by a bot's name and then the page. */
    public final TextCounter botPaths = new TextCounter(TextCounter.LARGE / 4);

    public final Counter<Pair> botStatuses = new Counter<>();

    /** Requests by a bot's name and "true" or "false". */
    public final Counter<Pair> botVerdicts = new Counter<>();

    /** For each agent its kind and name with a space between them, or nothing for a person. */
    private final Memo<String> machineOf = new Memo<>(agent -> Machine.of(agent)
            .map(machine -> machine.kind().label() + " " + machine.name())
            .orElse(""));

    private final AtomicLong pageViews = new AtomicLong();
    private final Map<PartReader, PageViews> rulesByReader = new ConcurrentHashMap<>();
    private final Lookups lookups;
    private volatile boolean hasReferrers;
    private volatile boolean hasAgents;

    AudienceCounts(LocalClock clock, Lookups lookups) {
        this.lookups = lookups;
        visitors = new Visitors(clock::epochDay);
    }

    public long pageViews() {
        return pageViews.get();
    }

    /** Whether any page view has a referrer, be it the site's own. */
    public boolean hasReferrers() {
        return hasReferrers;
    }

    public boolean hasAgents() {
        return hasAgents;
    }

    void add(Rows requests, PartReader reader) {
        clients.add(requests, requests.texts(Column.IP));
        if (!hasAgents && !requests.having(requests.texts(Column.USER_AGENT)).isEmpty()) {
            hasAgents = true;
        }
        TextColumn machine = requests.map(Column.USER_AGENT, Texts.Mapping.of(machineOf::of));
        PageViews rules = rulesByReader.computeIfAbsent(reader, key -> new PageViews(key.ledger.agentSources()));
        addPageViews(rules.fetchingPages(requests).where(machine, (text, from, to) -> from == to));
        addMachines(requests.where(machine, (text, from, to) -> from < to), machine);
    }

    private void addPageViews(Rows views) {
        if (views.isEmpty()) {
            return;
        }
        pageViews.addAndGet(views.size());
        if (!hasReferrers && !views.having(views.texts(Column.REFERRER)).isEmpty()) {
            hasReferrers = true;
        }
        pages.add(views, Canonical.HOST.textsOf(views), Canonical.PATH.textsOf(views));
        views.forEachMapped(Column.USER_AGENT, Browsers::withoutBuilds, people::add);
        views.forEachText(Referrer.otherSites(views), (site, count) -> {
            if (!site.isEmpty()) {
                referringSites.add(site, count);
            }
        });
        Countries known = lookups.countries();
        if (known != null) {
            views.forEachMapped(Column.IP, Texts.Mapping.of(known::of), countries::add);
        }
        visitors.add(views);
    }

    private void addMachines(Rows requests, TextColumn kindsAndNames) {
        requests.forEachText(
                kindsAndNames,
                (text, count) -> machines.add(new Pair(text.split(" ", 2)[1], text.split(" ", 2)[0]), count));
        Rows bots = requests.where(
                kindsAndNames,
                Texts.Test.of(
                        text -> Machines.Kind.ofLabel(text.split(" ", 2)[0]).isCrawler()));
        if (!bots.isEmpty()) {
            addBots(bots, bots.map(kindsAndNames, Texts.Mapping.of(text -> text.split(" ", 2)[1])));
        }
    }

    private void addBots(Rows bots, TextColumn names) {
        TextColumn hosts = Canonical.HOST.textsOf(bots);
        TextColumn paths = Canonical.PATH.textsOf(bots);
        botPaths.add(
                new Grouping(bots).by(names).by(hosts).by(paths),
                (key, row) ->
                        key.append(names, row).separate().append(hosts, row).append(paths, row));
        Grouping byStatus = new Grouping(bots).by(names).by(Column.STATUS);
        for (int group = 0; group < byStatus.size(); group++) {
            long status = bots.numbers(Column.STATUS)[byStatus.sample(group)];
            botStatuses.add(
                    new Pair(names.text(byStatus.sample(group)), status < 0 ? "-" : Long.toString(status)),
                    byStatus.count(group));
        }
        Grouping byClient = new Grouping(lookups.ranges().isEmpty() ? bots.none() : bots)
                .by(names)
                .by(Column.IP);
        for (int group = 0; group < byClient.size(); group++) {
            String name = names.text(byClient.sample(group));
            Boolean verified = lookups.ranges().verify(name, byClient.text(group, Column.IP));
            if (verified != null) {
                botVerdicts.add(new Pair(name, verified.toString()), byClient.count(group));
            }
        }
    }
}
