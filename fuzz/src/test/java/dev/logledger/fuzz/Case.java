package dev.logledger.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A fuzzer's input: how to read, a line of {@code ===}, and the log. So a kept finding is a file that people can read. */
record Case(String config, byte[] log) {
    static final int LONGEST = 4096;
    private static final String DIVIDER = "\n===\n";

    static Case of(byte[] input) {
        int divider = new String(input, ISO_8859_1).indexOf(DIVIDER);
        return divider < 0
                ? new Case(new String(input, UTF_8), new byte[0])
                : new Case(
                        new String(input, 0, divider, UTF_8),
                        Arrays.copyOfRange(input, divider + DIVIDER.length(), input.length));
    }

    static byte[] seed(String config, String log) {
        return (config + DIVIDER + log).getBytes(UTF_8);
    }
}
