package dev.logledger.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.logledger.parse.bytes.Bytes;
import dev.logledger.parse.bytes.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows a real nginx under traffic while the real logrotate rotates its log. */
class NginxRotationIT {
    private static final int ROTATIONS = 5;
    private static final int REQUESTS_PER_ROTATION = 400;

    private final List<Process> started = new ArrayList<>();
    private Shell shell;
    private int port;

    @BeforeEach
    void startNginx(@TempDir Path folder) throws Exception {
        shell = new Shell(folder);
        assumeTrue(
                shell.run("command -v nginx && command -v logrotate").status() == 0,
                "nginx or logrotate is not installed");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.createDirectory(folder.resolve("log"));
        Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; error_log stderr;
                events {}
                http {
                  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
                  access_log log/access.log;
                  server { listen 127.0.0.1:%d; return 200 'ok'; }
                }
                """.formatted(port));
        started.add(shell.start(
                "exec nginx -e stderr -p \"$PWD\" -c nginx.conf",
                folder.resolve("nginx.out"),
                folder.resolve("nginx.err")));
        await().until(() -> Files.exists(folder.resolve("nginx.pid")));
    }

    @AfterEach
    void stopProcesses() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @ParameterizedTest
    @CsvSource({"create, log", "create, log/access.log", "copytruncate, log", "copytruncate, log/access.log"})
    void theRowsEqualTheLinesOnDisk(String method, String followed) throws Exception {
        Files.writeString(shell.folder().resolve("rotate.conf"), """
                "%s/log/access.log" {
                  rotate 99
                  compress
                  delaycompress
                  %s
                  postrotate
                    kill -USR1 %d
                  endscript
                }
                """.formatted(
                        shell.folder(), method, started.get(0).pid()));
        shell.run("\"$L\" load log");
        Process follow = shell.start("exec \"$L\" load " + followed + " --follow");
        started.add(follow);
        request(-1);
        await().atMost(Duration.ofMinutes(1)).until(() -> !storedHashes().isEmpty());
        for (int rotation = 0; rotation < ROTATIONS; rotation++) {
            int first = rotation * REQUESTS_PER_ROTATION;
            CompletableFuture<Void> traffic = CompletableFuture.runAsync(
                    () -> IntStream.range(first, first + REQUESTS_PER_ROTATION).forEach(this::request));
            Thread.sleep(100 + 50 * rotation);
            assertThat(shell.run("chmod 644 rotate.conf; logrotate -f -s rotate.state rotate.conf"))
                    .extracting(Outcome::status, Outcome::err)
                    .containsExactly(0, "");
            traffic.join();
        }
        started.get(0).destroy();
        started.get(0).waitFor();

        List<String> onDisk = shell.run("gzip -cdf log/*")
                .out()
                .lines()
                .map(line -> Sha256.of(Bytes.of(line)))
                .toList();
        await().until(() -> new HashSet<>(storedHashes()).containsAll(onDisk));
        follow.destroy();
        assertThat(follow.waitFor()).isZero();
        List<String> stored = storedHashes();
        assertThat(shell.folder().resolve("background.out"))
                .content()
                .startsWith("Parsed lines=" + stored.size() + " ok=" + stored.size());
        assertThat(new HashSet<>(stored)).hasSameSizeAs(stored);
        // copytruncate itself destroys what is written between its two steps, some of which we may have read in time.
        if (method.equals("create")) {
            assertThat(stored).hasSameSizeAs(onDisk).hasSize(ROTATIONS * REQUESTS_PER_ROTATION + 1);
        }
        assertThat(shell.run("\"$L\" load log && \"$L\" verify --all").out())
                .startsWith("Parsed lines=0 ")
                .doesNotContain("FAIL");
    }

    private List<String> storedHashes() throws SQLException {
        return shell.sql("logs.db", "SELECT raw_line_hash FROM logs");
    }

    private void request(int number) {
        try {
            HttpURLConnection connection = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/p/" + number)
                    .toURL()
                    .openConnection(Proxy.NO_PROXY);
            connection.getInputStream().readAllBytes();
            LockSupport.parkNanos(1_000_000);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
