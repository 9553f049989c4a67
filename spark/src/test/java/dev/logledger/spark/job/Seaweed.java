package dev.logledger.spark.job;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An S3 server on loopback: SeaweedFS, from {@code weed} on the PATH. */
final class Seaweed implements AutoCloseable {
    static final String SECRET = "made-up";
    private static final String HOST = "127.0.0.1";
    private static final String IDENTITIES = """
            {"identities": [
              {"name": "owner", "credentials": [{"accessKey": "owner", "secretKey": "made-up"}], "actions": ["Admin"]},
              {"name": "reader", "credentials": [{"accessKey": "reader", "secretKey": "made-up"}], "actions": ["Read", "List"]}]}
            """;

    private final Map<String, Integer> ports = new HashMap<>();
    private final Process process;

    Seaweed(Path folder) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-dir=" + folder,
                "-ip=" + HOST,
                "-ip.bind=" + HOST,
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=30",
                "-filer.localSocket=" + folder.resolve("filer.sock"),
                "-s3",
                "-s3.localSocket=" + folder.resolve("s3.sock"),
                "-s3.port.iceberg=0",
                "-s3.config=" + Files.writeString(folder.resolve("s3.json"), IDENTITIES)));
        for (String part : List.of("master", "volume", "filer", "s3")) {
            for (String flag : List.of(part + ".port", part + ".port.grpc")) {
                command.add("-" + flag + "=" + reserve(flag));
            }
        }
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target/seaweed.log").toFile())
                .start();
    }

    private int reserve(String flag) throws IOException {
        while (!ports.containsKey(flag)) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
                if (!ports.containsValue(free.getLocalPort())) {
                    ports.put(flag, free.getLocalPort());
                }
            }
        }
        return ports.get(flag);
    }

    void awaitStart() {
        await().atMost(Duration.ofMinutes(3))
                .failFast("SeaweedFS ended; see target/seaweed.log", () -> !process.isAlive())
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(HOST, ports.get("s3.port")).close());
    }

    /** The fixed region and provider keep S3A from asking AWS or a metadata service for them. */
    Map<String, String> settings(String key, String secret) {
        return Map.of(
                "fs.s3a.endpoint",
                "http://" + HOST + ":" + ports.get("s3.port"),
                "fs.s3a.endpoint.region",
                "us-east-1",
                "fs.s3a.path.style.access",
                "true",
                "fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key",
                key,
                "fs.s3a.secret.key",
                secret);
    }

    /** Uploads through SeaweedFS's own interface, which also makes the bucket and needs no signature. */
    void put(String bucketAndKey, byte[] bytes) throws IOException, InterruptedException {
        URI address = URI.create("http://" + HOST + ":" + ports.get("filer.port") + "/buckets/" + bucketAndKey);
        HttpRequest request = HttpRequest.newBuilder(address)
                .version(HttpClient.Version.HTTP_1_1)
                .PUT(HttpRequest.BodyPublishers.ofByteArray(bytes))
                .build();
        HttpResponse<String> answer = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 201) {
            throw new IOException(address + ": " + answer.body());
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
