package dev.logledger.parse.formats.envelope;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts Kubernetes metadata from the path of a container's log. */
public final class KubernetesPath {
    private static final List<Pattern> LAYOUTS = List.of(
            Pattern.compile(
                    "/(?<namespace>[a-z0-9-]+)_(?<pod>[a-z0-9.-]+)_[\\w-]+/(?<container>[a-z0-9-]+)/\\d+\\.log[^/]*$"),
            Pattern.compile(
                    "/(?<pod>[a-z0-9.-]+)_(?<namespace>[a-z0-9-]+)_(?<container>[a-z0-9-]+)-\\p{XDigit}{12,64}\\.log[^/]*$"));

    private KubernetesPath() {}

    /** Returns the namespace, pod and container, or an empty map if the path is not a Kubernetes log's. */
    public static Map<String, String> labels(String path) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (Pattern layout : LAYOUTS) {
            Matcher match = layout.matcher(path.replace('\\', '/'));
            if (match.find()) {
                List.of("namespace", "pod", "container").forEach(name -> labels.put(name, match.group(name)));
            }
        }
        return labels;
    }
}
