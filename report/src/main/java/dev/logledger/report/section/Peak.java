package dev.logledger.report.section;

import dev.logledger.ledger.store.query.Span;
import dev.logledger.report.aggregate.RequestSum;
import dev.logledger.report.count.Sums;
import dev.logledger.report.count.Timeline;
import dev.logledger.report.dimension.LocalClock;
import dev.logledger.report.dimension.Step;
import dev.logledger.report.table.HumanFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A run of periods in which one kind of error was far commoner than usual. */
record Peak(Span span, RequestSum kind, Sums<RequestSum> sums) {
    private static final int FEWEST_ERRORS = 5;
    private static final int TIMES_USUAL = 3;
    /** Errors come by chance too, so a period and a peak must be this many standard deviations above the usual. */
    private static final int PERIOD_DEVIATIONS = 3;

    private static final int PEAK_DEVIATIONS = 8;
    /** A peak goes on through this many calm periods. */
    private static final int LULL = 2;

    private static final int SLICES = 20;

    /** Among the minutes of a quarter of a year, some stand out by chance, so a peak must be unlikely among them all. */
    private static final double MOST_CHANCE = 0.05;

    long errors() {
        return sums.get(kind);
    }

    /** Returns the peaks, the one with the most errors first. */
    static List<Peak> find(Timeline<RequestSum> timeline, LocalClock clock, RequestSum kind) {
        Step step = timeline.step();
        List<Timeline.Period<RequestSum>> periods = timeline.by(step);
        double usual = usualRate(periods, kind);
        List<Peak> runs = new ArrayList<>();
        int unsummed = 0;
        for (int i = 0; i < periods.size(); i++) {
            long start = periods.get(i).start();
            if (standsOut(periods.get(i).sums(), kind, usual, PERIOD_DEVIATIONS)) {
                boolean goesOn = !runs.isEmpty()
                        && start - runs.get(runs.size() - 1).span.end() <= LULL * step.seconds;
                Sums<RequestSum> sums = sum(periods.subList(goesOn ? unsummed : i, i + 1));
                if (goesOn) {
                    Peak run = runs.remove(runs.size() - 1);
                    sums.merge(run.sums);
                    start = run.span.start();
                }
                runs.add(new Peak(
                        new Span(start, clock.next(step, periods.get(i).start())), kind, sums));
                unsummed = i + 1;
            }
        }
        return runs.stream()
                .filter(peak -> peak.errors() >= FEWEST_ERRORS && standsOut(peak.sums, kind, usual, PEAK_DEVIATIONS))
                .filter(peak -> peak.chance(usual) * periods.size() < MOST_CHANCE)
                .sorted(Comparator.comparing(peak -> -peak.errors()))
                .toList();
    }

    /** How likely so many errors are at the usual rate, at most: Chernoff's bound on a Poisson count. */
    private double chance(double usual) {
        double expected = usual * sums.get(RequestSum.REQUESTS);
        return Math.exp(errors() - expected - errors() * Math.log(errors() / expected));
    }

    private static boolean standsOut(Sums<RequestSum> sums, RequestSum kind, double usual, int deviations) {
        long requests = sums.get(RequestSum.REQUESTS);
        double expected = usual * requests;
        // Where errors are usual, three times as many may be more than all requests.
        double high = Math.min(TIMES_USUAL * expected, (expected + requests) / 2);
        return sums.get(kind) > Math.max(high, expected + deviations * Math.sqrt(expected * (1 - usual)));
    }

    /** The median over slices of time, which a long incident does not raise as it would the mean. */
    private static double usualRate(List<Timeline.Period<RequestSum>> periods, RequestSum kind) {
        int slices = Math.min(SLICES, periods.size());
        return IntStream.range(0, slices)
                .mapToObj(i -> sum(periods.subList(i * periods.size() / slices, (i + 1) * periods.size() / slices)))
                .mapToDouble(slice -> HumanFormat.rate(slice.get(kind), slice.get(RequestSum.REQUESTS)))
                .sorted()
                .skip(Math.max(0, slices - 1) / 2)
                .findFirst()
                .orElse(0);
    }

    private static Sums<RequestSum> sum(List<Timeline.Period<RequestSum>> periods) {
        Sums<RequestSum> all = new Sums<>();
        periods.forEach(period -> all.merge(period.sums()));
        return all;
    }
}
