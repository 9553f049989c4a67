package dev.logledger.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import com.code_intelligence.jazzer.mutation.annotation.WithLength;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** nginx's and Apache's directives, typed or in a server's configuration, and the lines read with them. */
class DirectivesFuzzTest {
    @TempDir
    static Path folder;

    static Stream<byte[]> seeds() {
        String common = "192.0.2.1 - ann [12/May/2024:14:22:01 +0000] \"GET /a?b HTTP/1.1\" 200 5";
        return Stream.of(
                Case.seed("$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent", common),
                Case.seed(
                        "log_format t '$msec $scheme://$host$request_uri ${request_time}s ' # more\n \"ua=$upstream_addr us=$upstream_status $http_x_forwarded_for\";",
                        "1715523721.5 https://example.com:8443/a?b 0.007s ua=10.0.0.1:80, unix:/a us=502, 200 ::1"),
                Case.seed(
                        "http { log_format j escape=json '{\"t\":\"$time_iso8601\",\"s\":$status,\"a\":\"$http_user_agent\",\"u\":\"$uri\",\"q\":\"$args\"}'; access_log a combined; }",
                        "{\"t\":\"2024-05-12T14:22:01+02:00\",\"s\":200,\"a\":\"x\\\"\\u00e9\",\"u\":\"/\",\"q\":\"\"}"),
                Case.seed("%h %l %u %t \"%r\" %>s %b", common),
                Case.seed(
                        "LogFormat \"%v:%p %a %{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t %m %U%q %H %s %D \\\"%!200{Referer}i\\\"\" t",
                        "example.com:80 ::1 12/May/2024 14:22:01.123 +0200 GET /a?b HTTP/2 404 17 \"\\x22\""),
                Case.seed(
                        "<VirtualHost *>\nCustomLog a \\\n\"%{sec}t\\t%{ms}T %{c}a %O %{id}C %{end:usec}t %%\"\n</VirtualHost>",
                        "1715523721\t12 192.0.2.1 300 abc 1715523721000001 %"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte @NotNull @WithLength(max = Case.LONGEST) [] input) throws Exception {
        Case given = Case.of(input);
        Parsing.checkConfig(options -> options.withLogFormat(given.config()), given.log());
        if (Confinement.allowsServerConfig(given.config())) {
            Path file = Files.writeString(folder.resolve("server.conf"), given.config());
            Parsing.checkConfig(options -> options.withServerConfig(file), given.log());
        }
    }
}
