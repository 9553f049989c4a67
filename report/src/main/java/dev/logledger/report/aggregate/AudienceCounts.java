package dev.logledger.report.aggregate;

import dev.logledger.ledger.traffic.Machines;
import dev.logledger.ledger.traffic.Traffic;
import dev.logledger.ledger.store.query.Event;
import dev.logledger.ledger.traffic.Memo;
import dev.logledger.report.count.Counter;
import dev.logledger.report.count.Pair;
import dev.logledger.ledger.traffic.Visitors;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Lookups;
import dev.logledger.report.dimension.Machine;
import dev.logledger.report.dimension.Referrer;
import org.jspecify.annotations.Nullable;

/** What people viewed, and what machines fetched. */
public final class AudienceCounts implements Aggregate<AudienceCounts> {
    private record Agent(@Nullable Machine machine, long hash) {}

    public final Visitors visitors = new Visitors();
    public final Counter<String> pages = new Counter<>();
    public final Counter<String> referringSites = new Counter<>();
    public final Counter<String> countries = new Counter<>();
    public final Counter<String> clients = new Counter<>();
    /** Page views by user agent. */
    public final Counter<String> people = new Counter<>();
    /** Requests by a machine's name and its kind. */
    public final Counter<Pair> machines = new Counter<>();

    public final Counter<Pair> botPaths = new Counter<>();
    public final Counter<Pair> botStatuses = new Counter<>();
    /** Requests by a bot's name and "true" or "false". */
    public final Counter<Pair> botVerdicts = new Counter<>();

    private final Memo<Agent> agents =
            new Memo<>(text -> new Agent(Machine.of(text).orElse(null), Visitors.hash(text, 0)));
    private final Memo<Referrer> referrers = new Memo<>(Referrer::of);
    private final LocalClock clock;
    private final Lookups lookups;
    private long pageViews;

    AudienceCounts(LocalClock clock, Lookups lookups) {
        this.clock = clock;
        this.lookups = lookups;
    }

    @Override
    public void add(Event request) {
        if (!request.isRequest()) {
            return;
        }
        if (!request.ip().isEmpty()) {
            clients.add(request.ip(), request.weight());
        }
        Agent agent = agents.of(request.agent());
        if (agent.machine != null) {
            addMachine(request, agent.machine);
        } else if (Traffic.fetchesPage(request.method(), request.status(), request.path())) {
            addPageView(request, agent.hash);
        }
    }

    @Override
    public void merge(AudienceCounts other) {
        pageViews += other.pageViews;
        visitors.merge(other.visitors);
        pages.merge(other.pages);
        referringSites.merge(other.referringSites);
        countries.merge(other.countries);
        clients.merge(other.clients);
        people.merge(other.people);
        machines.merge(other.machines);
        botPaths.merge(other.botPaths);
        botStatuses.merge(other.botStatuses);
        botVerdicts.merge(other.botVerdicts);
    }

    public long pageViews() {
        return pageViews;
    }

    private void addMachine(Event request, Machine machine) {
        long weight = request.weight();
        machines.add(new Pair(machine.name(), machine.kind().label()), weight);
        if (machine.kind() == Machines.Kind.BOT) {
            botPaths.add(new Pair(machine.name(), request.host() + request.path()), weight);
            botStatuses.add(
                    new Pair(machine.name(), request.status() < 0 ? "-" : Integer.toString(request.status())), weight);
            Boolean verified = lookups.ranges().verify(machine.name(), request.ip());
            if (verified != null) {
                botVerdicts.add(new Pair(machine.name(), verified.toString()), weight);
            }
        }
    }

    private void addPageView(Event request, long agentHash) {
        long weight = request.weight();
        pageViews += weight;
        pages.add(request.host() + request.path(), weight);
        people.add(request.agent(), weight);
        Referrer referrer = referrers.of(request.referrer());
        if (referrer.isElsewhereThan(request.host())) {
            referringSites.add(referrer.site(), weight);
        }
        if (lookups.countries() != null) {
            countries.add(lookups.countries().of(request.ip()), weight);
        }
        if (request.hasTime()) {
            visitors.add(clock.epochDay(request.second()), request.ip(), agentHash);
        }
    }
}
