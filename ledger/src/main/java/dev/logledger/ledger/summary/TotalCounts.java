package dev.logledger.ledger.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logledger.ledger.columns.Capacity;
import dev.logledger.ledger.columns.Dictionary;
import dev.logledger.ledger.columns.Grouping;
import dev.logledger.ledger.columns.KeyList;
import dev.logledger.ledger.columns.Rows;
import dev.logledger.ledger.columns.TextColumn;
import dev.logledger.ledger.columns.TextOrder;
import dev.logledger.ledger.columns.Texts;
import dev.logledger.ledger.store.totals.TotalsTables;
import dev.logledger.ledger.traffic.PageViews;
import dev.logledger.ledger.traffic.Visitors;
import dev.logledger.parse.row.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What some rows add to the totals by hour, page and day, or take from them. Not thread-safe. */
public final class TotalCounts {
    private static final int HOUR = 3600;
    private static final int DAY = 86_400;
    private static final int MOST_PAGES = Capacity.upTo(1_040_000);
    private static final int MOST_PAGE_BYTES = Capacity.upTo(24 << 20);
    private static final int MOST_HOURS = 100_000;

    /** Larger sizes are no real ones. They count as this, so that sums cannot overflow, and can be taken apart again. */
    private static final long LARGEST_RESPONSE = 1L << 40;

    private final PageViews pageViews;
    private final Map<Long, long[]> hours = new TreeMap<>();
    private final Map<Long, Long> days = new TreeMap<>();
    private final Dictionary pages = new Dictionary();
    final Visitors visitors;
    private long[] requests = {};
    private long[] bytes = {};
    private boolean hasRemovals;

    public TotalCounts(PageViews pageViews, Visitors visitors) {
        this.visitors = visitors;
        this.pageViews = pageViews;
    }

    public void add(Rows rows) {
        visitors.add(count(rows, 1));
    }

    void remove(Rows rows) {
        hasRemovals = true;
        count(rows, -1);
    }

    boolean hasRemovals() {
        return hasRemovals;
    }

    /** Whether it is time to store them, so that memory stays bounded. */
    boolean isFull() {
        return pages.texts.size() > MOST_PAGES
                || pages.texts.byteCount() > MOST_PAGE_BYTES
                || hours.size() > MOST_HOURS
                || visitors.total() > Visitors.CAPACITY / 3;
    }

    public List<TotalsTables.Hour> hours() {
        return hours.entrySet().stream()
                .map(hour -> new TotalsTables.Hour(
                        hour.getKey() * HOUR, hour.getValue()[0], hour.getValue()[1], hour.getValue()[2]))
                .toList();
    }

    /** @param known the visitors of the days for which they are known */
    public List<TotalsTables.Day> days(Map<Long, Long> known) {
        return days.entrySet().stream()
                .map(day -> new TotalsTables.Day(day.getKey(), day.getValue(), known.get(day.getKey())))
                .toList();
    }

    public List<TotalsTables.Page> pages() {
        return IntStream.range(0, pages.texts.size())
                .filter(this::hasChanged)
                .mapToObj(code -> {
                    List<String> parts = KeyList.split(pages.texts, code);
                    return new TotalsTables.Page(parts.get(0), parts.get(1), requests[code], bytes[code]);
                })
                .toList();
    }

    /** The pages' codes, in about the order of their hosts and paths. */
    TextOrder pagesInOrder() {
        return new TextOrder(pages.texts);
    }

    /** Returns the pages with these codes, in runs of one host. */
    List<TotalsTables.Pages> pagesToStore(int[] codes) {
        Texts keys = pages.texts;
        byte[] text = keys.bytes();
        List<TotalsTables.Pages> runs = new ArrayList<>();
        byte[] host = {};
        for (int code : codes) {
            if (hasChanged(code)) {
                int hostEnd = KeyList.endOfPart(keys, code, keys.start(code));
                if (runs.isEmpty() || !Arrays.equals(host, 0, host.length, text, keys.start(code), hostEnd)) {
                    host = Arrays.copyOfRange(text, keys.start(code), hostEnd);
                    runs.add(new TotalsTables.Pages(new String(host, UTF_8)));
                }
                runs.get(runs.size() - 1).add(text, hostEnd + 1, keys.end(code), requests[code], bytes[code]);
            }
        }
        return runs;
    }

    private boolean hasChanged(int page) {
        return page != Texts.ABSENT && (requests[page] != 0 || bytes[page] != 0);
    }

    /** Returns the page views among the rows. */
    private Rows count(Rows rows, int sign) {
        Rows all = rows.requests();
        Rows timed = all.having(Column.TIMESTAMP);
        Rows errors = timed.errors();
        List<Rows> kinds = List.of(timed, errors.ofStatusClass(5), errors.ofStatusClass(4));
        for (int kind = 0; kind < kinds.size(); kind++) {
            Grouping byHour = new Grouping(kinds.get(kind)).byPeriod(HOUR);
            for (int hour = 0; hour < byHour.size(); hour++) {
                hours.computeIfAbsent(Math.floorDiv(byHour.second(hour), HOUR), key -> new long[3])[kind] +=
                        (long) sign * byHour.count(hour);
            }
        }
        Rows views = pageViews.among(all);
        Grouping byDay = new Grouping(views.having(Column.TIMESTAMP)).byPeriod(DAY);
        for (int day = 0; day < byDay.size(); day++) {
            days.merge(Math.floorDiv(byDay.second(day), DAY), (long) sign * byDay.count(day), Long::sum);
        }
        countPages(views, sign);
        return views;
    }

    private void countPages(Rows views, int sign) {
        Grouping byPage = Grouping.of(views, Column.HOST, Column.PATH);
        long[] sent = byPage.sums(views.numbers(Column.BYTES), LARGEST_RESPONSE);
        int most = pages.texts.size() + byPage.size();
        if (requests.length < most) {
            requests = Arrays.copyOf(requests, most + most / 4);
            bytes = Arrays.copyOf(bytes, requests.length);
        }

        TextColumn hosts = views.texts(Column.HOST);
        TextColumn paths = views.texts(Column.PATH);
        KeyList.forEachRun(
                byPage, (key, row) -> key.append(hosts, row).separate().append(paths, row), (keys, first, end) -> {
                    for (int page = first; page < end; page++) {
                        int code = keys.codeIn(pages, page);
                        requests[code] += (long) sign * byPage.count(page);
                        bytes[code] += sign * sent[page];
                    }
                });
    }
}
