package dev.logledger.examples;

import dev.logledger.api.Counts;
import dev.logledger.api.LogRow;
import dev.logledger.api.Logledger;
import java.time.ZoneId;

/** Prints the server errors of a log on standard input. */
public final class ParseStream {
    private ParseStream() {}

    public static void main(String[] arguments) {
        Counts counts = Logledger.defaults()
                .withZone(ZoneId.of("Europe/Paris"))
                .parse(
                        System.in,
                        ParseStream::printIfFailed,
                        reject -> System.err.println("Line " + reject.lineNo() + ": " + reject.reason()));
        System.out.println(counts.rows() + " rows, " + counts.bad() + " rejected lines");
    }

    private static void printIfFailed(LogRow row) {
        Integer status = row.status();
        if (status != null && status >= 500) {
            System.out.println("Line " + row.lineNo() + ": " + status + " at " + row.timestamp());
        }
    }
}
