package dev.logledger.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LevelsTest {
    private static final String TIME = "2024-05-12 14:22:01 ";

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            - shop - WARNING - low disk           ¦ warn
            shop ERROR not saved                  ¦ error
            [pool 1] DEBUG a.B - hi               ¦ debug
            [main/INFO]: hi                       ¦ info
            | Warning | hi                        ¦ warn
            [E] hi                                ¦ error
            debug-tools.ERROR: hi                 ¦ error
            sshd[7]: error: no key                ¦ error
            %LINK-3-UPDOWN: Gi0/1 down            ¦ error
            TypeError: x is undefined             ¦ error
            - alert - DEBUG - hi                  ¦ debug
            - error - INFO - hi                   ¦ info
            [trace] INFO  c.e.A - hi              ¦ info
            [trace] ERROR c.e.A - hi              ¦ error
            [warn] DEBUG mode is on               ¦ warn
            job finished without ERROR            ¦
            enabling DEBUG mode                   ¦
            No ERROR found                        ¦
            status: CRITICAL                      ¦
            error budget is fine                  ¦
            alert sent to the team                ¦
            [error handler] started               ¦
            ERROR_CODE=0 done                     ¦
            opened /var/log/ERROR.txt             ¦
            "WARN" is what it said                ¦
            """)
    void aLevelIsOneByItsPlace(String rest, String severity) {
        assertThat(Parsed.of(TIME + rest).row().get("severity")).isEqualTo(severity);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            {"level":40,"pid":1,"hostname":"a","msg":"hi"}   ¦ warn
            {"level":3,"short_message":"hi"}                 ¦ error
            {"level":400,"channel":"app","message":"hi"}     ¦ error
            {"levelno":30,"message":"hi"}                    ¦ warn
            {"SeverityNumber":17}                            ¦ error
            {"level":"gold","severity":"error","n":1}        ¦ error
            {"level":3,"message":"hi"}                       ¦
            {"level":20,"message":"hi"}                      ¦
            """)
    void aNumberIsALevelOnlyInAKnownSchemeAndIsKept(String line, String severity) {
        Map<String, Object> row = Parsed.of(line).row();

        assertThat(row.get("severity")).isEqualTo(severity);
        assertThat(row.get("fields").toString()).containsPattern(":\\d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Exception in thread \"main\" java.lang.IllegalStateException: no\n\tat a.B.c(B.java:1)",
                "java.lang.OutOfMemoryError: Java heap space\n\tat a.B.c(B.java:1)",
                "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"a.py\", line 3\nValueError: no",
                "panic: runtime error: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/a/main.go:7 +0x1d\nexit status 2",
                "thread 'main' panicked at src/main.rs:2:5:\nno card\nnote: run with `RUST_BACKTRACE=1`",
                "/app/a.js:3\n  throw new Error('no');\n  ^\n\nError: no\n    at pay (/app/a.js:3:9)",
                "Unhandled exception. System.InvalidOperationException: no\n   at Shop.Pay()"
            })
    void aCrashIsAnEntryOfItsOwn(String crash) {
        Parsed parsed = Parsed.of(TIME + "INFO started", crash, TIME + "INFO started");

        assertThat(parsed.rows).extracting(row -> row.get("message")).containsExactly("started", crash, "started");
        assertThat(parsed.rows.get(1).get("severity")).isIn("error", "fatal");
    }

    @Test
    void aLoggedExceptionStaysWithItsEntry() {
        assertThat(Parsed.of(
                                TIME + "ERROR failed",
                                "Traceback (most recent call last):",
                                "  File \"a.py\", line 1",
                                "KeyError: 1")
                        .row())
                .containsEntry("line_count", 4L);
        assertThat(Parsed.of(TIME + "INFO retrying", "java.io.IOException: closed", "\tat a.B.c(B.java:1)")
                        .row())
                .containsEntry("severity", "info");
    }

    @Test
    void javasTwoLinesAreOneEntry() {
        assertThat(Parsed.of("May 12, 2024 2:22:01 PM shop.Cart pay", "SEVERE: no card", "INFO: next").rows)
                .extracting(row -> row.get("severity") + " " + row.get("message") + " " + row.get("fields"))
                .containsExactly("error no card {\"caller\":\"shop.Cart pay\"}", "info INFO: next null");
    }

    @Test
    void aHostMayBeNamedLikeALevel() {
        assertThat(Parsed.of("May 12 14:22:01 alert sshd[7]: hi").row())
                .containsEntry("host", "alert")
                .doesNotContainKey("severity");
    }

    @Test
    void fieldsHasEachKeyOnce() {
        assertThat(Parsed.of("{\"a\":1,\"a\":2,\"a\":3}").row())
                .containsEntry("fields", "{\"a\":1,\"_a\":2,\"a_2\":3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"::1 connected", "::ffff:192.0.2.1 connected", ":8080 is open"})
    void anAddressAfterTheLevelStaysWhole(String message) {
        assertThat(Parsed.of(TIME + "INFO " + message).row()).containsEntry("message", message);
    }
}
