package dev.logledger.parse.formats.envelope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logledger.parse.bytes.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Kubernetes container runtime interface: {@code TIME STREAM P|F CONTENT}. */
public final class Cri implements ContainerFormat {
    private static final About ABOUT = new About(
            "cri",
            2,
            Kind.ENVELOPE,
            "containerd and CRI-O, under Kubernetes",
            "2024-05-12T14:22:01.500000000Z stderr F Payment retried");
    private static final Pattern PREFIX = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,18}(?:Z|[+-]\\d\\d:\\d\\d)) (stdout|stderr) ([PF])(?::\\S*)?(?: |$)");
    private static final byte[] STREAM = Bytes.of(" std");
    private static final int LONGEST_PREFIX = 80;

    @Override
    public About about() {
        return ABOUT;
    }

    @Override
    public Opener newOpener() {
        return Cri::open;
    }

    private static @Nullable ContainerLine open(byte[] bytes, int from, int to) {
        if (to - from < 20
                || bytes[from + 10] != 'T'
                || !Bytes.startsWith(bytes, Bytes.indexOf(bytes, from, to, ' '), to, STREAM)) {
            return null;
        }
        Matcher prefix = PREFIX.matcher(new String(bytes, from, Math.min(to - from, LONGEST_PREFIX), ISO_8859_1));
        return prefix.lookingAt()
                ? new ContainerLine(
                        ABOUT.name(),
                        prefix.group(2),
                        Bytes.of(prefix.group(1)),
                        bytes,
                        from + prefix.end(),
                        to,
                        false,
                        prefix.group(3).equals("P"),
                        null)
                : null;
    }
}
