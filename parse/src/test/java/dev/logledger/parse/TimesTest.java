package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.chunks.Chunking;
import dev.logledger.parse.options.ReadOptions;
import dev.logledger.parse.parser.PatternGuess;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final ReadOptions UTC = ReadOptions.NONE.withZone(ZoneOffset.UTC);

    private static List<Object> times(ReadOptions options, String path, String... lines) {
        byte[] bytes = Bytes.of(String.join("\n", lines) + "\n");
        List<Object> whole = Parsed.of(bytes, options, Chunking.DEFAULT, path).rows.stream()
                .map(row -> row.getOrDefault("timestamp", "none"))
                .toList();
        assertThat(Parsed.of(bytes, options, new Chunking(4096, 1), path).rows)
                .extracting(row -> row.getOrDefault("timestamp", "none"))
                .isEqualTo(whole);
        return whole;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-05-25 14:22:01, Info  hi",
                "2024-05-25  2:22:01 PM hi",
                "5/25/2024 2:22:01PM hi",
                "25.05.2024 14:22:01,120 hi",
                "20240525T142201Z hi",
                "20240525-14:22:01:606|Step|30002312|hi",
                "20240525142201 hi",
                "2024-05-25-14.22.01.675872 hi",
                "2024/05/25 - 14:22:01 | hi",
                "2024 May 25 14:22:01 hi",
                "May 25th 2024, 2:22:01 pm hi",
                "25 May 14:22:01 - hi",
                "1716646921 hi",
                "1716646921500 hi",
                "[1716646921.5] hi",
                "- 1716646921 2024.05.25 node-7 hi",
                "api.log.1.2017-05-16_13:53:08 2024-05-25 14:22:01.008 25746 INFO hi",
                "[INFO][2024-05-25 14:22:01] hi",
                "app.log:2024-05-25 14:22:01 hi",
                "shop 2024-05-25 14:22:01 WARN hi",
                "\033[32m2024-05-25 14:22:01\033[0m hi",
                "2024-05-25 22:22:01 HKT hi",
                "Sat May 25 11:22:01 -03 2024 backup started",
                "Sun May 26 00:22:01 +10 2024 hi",
                "Sat May 25 16:22:01 CAT 2024 hi",
                "[Sat May 25 16:22:01 2024 CEST] hi",
                "2024-05-25 16:22:01 +02 INFO hi",
                "2024-05-25 11:22:01 ART INFO hi",
                "2024-05-25 23:22:01 WIT INFO hi",
                "2024-05-25 16:22:01 (CEST) hi",
                "2024-05-25 07:22:01 Pacific Daylight Time hi",
                "2024-05-25 14:22:01-1234-INFO-hi",
                "2024-05-25 14:22:01 Total Time was 3s",
                "Started GET \"/a\" for 127.0.0.1 at 2024-05-25 16:22:01 +0200",
                "2024-05-25 16:22:01 +0200 CEST hi"
            })
    void usualSpellingsNearTheStart(String line) {
        assertThat(Parsed.of(UTC, line).row()).containsEntry("timestamp", "2024-05-25T14:22:01Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Expires 2024-05-25 14:22:01",
                "the job of 2024-05-25 14:22:01 is late",
                "ERROR job 2024-05-25 14:22:01 missed",
                "user-7 1716646921 logged in",
                "2024-05-25 14:22:01 IST hi",
                "2024-05-25 14:22:01 BST hi",
                "{\"time\":123456789,\"msg\":\"hi\"}",
                "24/05/25 14:22:01 hi",
                "Sat May 25 14:22:01 XYT 2024 hi",
                "2024-05-25 14:22:01 Egypt Standard Time hi",
                "2024-05-25 14:22:01 WEST region is down",
                "2024-05-25 14:22:01 +10 credits"
            })
    void aTimeThatIsUnclearOrAnothersIsNotStored(String line) {
        Parsed parsed = Parsed.of(UTC, line);

        assertThat(parsed.row()).doesNotContainKey("timestamp");
        assertThat(parsed.tally.untimed()).isOne();
    }

    @Test
    void theGivenZoneSettlesAZoneName() {
        assertThat(times(
                        ReadOptions.NONE.withZone(ZoneId.of("Asia/Kolkata")),
                        "/a",
                        "2024-05-25 19:52:01 IST hi",
                        "2024-05-25 19:52:01 BST hi"))
                .containsExactly("2024-05-25T14:22:01Z", "none");
        assertThat(Parsed.of(UTC, "{\"time\":\"2024-05-25 19:52:01 IST\"}").row())
                .containsEntry("fields", "{\"time\":\"2024-05-25 19:52:01 IST\"}");
    }

    @Test
    void otherLinesOrTheNameShowWhetherTheDayComesFirst() {
        assertThat(times(UTC, "/a", "01/02/2024 10:00:00 a", "13/02/2024 10:00:00 b"))
                .startsWith("2024-02-01T10:00:00Z");
        assertThat(times(UTC, "/a", "01/02/2024 10:00:00 a", "01/13/2024 10:00:00 b"))
                .startsWith("2024-01-02T10:00:00Z");
        assertThat(times(UTC, "/a-2024-02-01.log", "01/02/2024 10:00:00 a")).containsExactly("2024-02-01T10:00:00Z");
        assertThat(times(UTC, "/a", "01/02/2024 10:00:00 a", "03/03/2024 10:00:00 b"))
                .containsExactly("none", "2024-03-03T10:00:00Z");
    }

    @Test
    void orderSettlesTheRepeatedHour() {
        String[] lines = Stream.of(
                        "26 02:55:00",
                        "27 02:10:00",
                        "27 02:09:00",
                        "27 02:50:00",
                        "27 02:05:00",
                        "27 02:55:00",
                        "27 03:01:00")
                .map(time -> "2024-10-" + time + " INFO hi")
                .toArray(String[]::new);

        assertThat(times(ReadOptions.NONE.withZone(ZoneId.of("Europe/Paris")), "/a", lines))
                .extracting(time -> time.toString().substring(8, 16))
                .containsExactly("26T00:55", "27T00:10", "27T00:09", "27T00:50", "27T01:05", "27T01:55", "27T02:01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /syslog              | Dec 30,Jan  2,May 30              | 2023,2024,2024
            /syslog              | Mar  1,Nov  1,Mar  5,Nov  9,Feb 1 | 2022,2022,2023,2023,2024
            /syslog              | May 30,Jun  9                     | 2023,2023
            /syslog              | May 10,Jan  1,May 10              | 2024,2024,2024
            /syslog-20200103     | Dec 28,Jan  2                     | 2019,2020
            /app-2021-05-12.log  | May 12,Dec  1,Feb  1              | 2021,2021,2022
            """)
    void orderAndTheNameSettleTheYear(String path, String days, String years) {
        String[] lines = Stream.of(days.split(","))
                .map(day -> day + " 10:00:00 web1 cron[1]: ran")
                .toArray(String[]::new);

        assertThat(times(UTC, path, lines))
                .extracting(time -> time.toString().substring(0, 4))
                .containsExactly(years.split(","));
    }

    @Test
    void aPatternIsSuggestedForUntimedLines() {
        Parsed parsed = Parsed.of(
                UTC, "[a-1] 01/02/2024 10:00:00.5000 | WARN | secret", "[a-2] 01/02/2024 10:00:01.5000 | INFO | other");

        assertThat(PatternGuess.of(parsed.tally.untimedLines()))
                .contains("[%{field1}] %{time:%d/%m/%Y %H:%M:%S.%f} | %{level} | %{message}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {" +1000 credits", " +10 credits", " WEST region is down", " CAT is missing", "-1000-INFO-hi"})
    void aSourceWithoutZonesKeepsItsMessagesWhole(String rest) {
        assertThat(times(UTC, "/a", "2024-05-25 14:22:01 INFO hi", "2024-05-25 14:22:01" + rest))
                .containsOnly("2024-05-25T14:22:01Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-05-25 15:22:01 WEST hi", "2024-05-26 00:22:01 +1000 hi"})
    void aZoneThatAllLinesHaveIsOne(String line) {
        assertThat(times(UTC, "/a", line, line)).containsOnly("2024-05-25T14:22:01Z");
    }

    @Test
    void aNumberIsNoTimeAmongDates() {
        assertThat(times(UTC, "/a", "2024-05-25 14:22:01 INFO hi", "1500000000 bytes copied"))
                .containsExactly("2024-05-25T14:22:01Z", "none");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.io.IOException: timeout after 00:00:30",
                "java.io.IOException: expired 2024-01-01 10:00:00",
                "waited 00:00:30"
            })
    void anotherClockDoesNotEndTheRepeatedHour(String line) {
        assertThat(times(
                        ReadOptions.NONE.withZone(ZoneId.of("Europe/Paris")),
                        "/a",
                        "2024-10-27 02:50:00 INFO a",
                        "2024-10-27 02:05:00 ERROR b",
                        line,
                        "2024-10-27 02:10:00 INFO c"))
                .endsWith("2024-10-27T01:10:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
        13/05/24 14:00:00 CEST INFO x   ¦ 14/05/24 14:00:00 CEST INFO x   ¦ 2024-05-13T12:00:00Z
        05/13/24 02:00:00 PM +0200 x    ¦ 05/14/24 02:00:00 PM +0200 x    ¦ 2024-05-13T12:00:00Z
        24.05.12 14:00:00 INFO x        ¦ 24.05.13 14:00:00 INFO x        ¦ 2024-05-12T14:00:00Z
        12-May-24 14:00:00 INFO x       ¦ 13-May-24 14:00:00 INFO x       ¦ 2024-05-12T14:00:00Z
        """)
    void theSuggestedPatternGivesTheRightTime(String first, String second, String timestamp) {
        String pattern = PatternGuess.of(List.of(first, second)).orElseThrow();

        assertThat(Parsed.of(UTC.withPattern(pattern), first).row()).containsEntry("timestamp", timestamp);
    }
}
