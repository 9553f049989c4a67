package dev.logledger.ledger.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logledger.ledger.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachinesTest {
    @Test
    void theViewsKnowTheSameMachinesAsTheCommands(@TempDir Path folder) throws IOException {
        Site site = new Site(folder);
        site.write(
                "a.log",
                Stream.concat(
                                Stream.of("x".repeat(3000), "x".repeat(3000) + " kube-probe/1.29"),
                                Machines.signs().stream()
                                        .map(sign -> sign.text()
                                                .replaceAll("^\\^|\\$$", "")
                                                .replace("\"", "\\x22"))
                                        .flatMap(text ->
                                                Stream.of(text, "\u00e9 " + text, text + " \u20ac", text.substring(1))))
                        .map(agent -> Site.request(1).replaceFirst("\"[^\"]*\"\n", "") + '"' + agent + "\"\n")
                        .collect(Collectors.joining()));
        site.load("a.log");
        List<String> agents = site.sql("SELECT user_agent FROM requests WHERE user_agent NOT NULL ORDER BY id");
        List<String> people =
                agents.stream().filter(agent -> Machines.kindOf(agent) == null).toList();

        assertThat(people.size()).isBetween(500, agents.size() - 4000);
        assertThat(site.sql("SELECT user_agent FROM page_views WHERE user_agent NOT NULL ORDER BY id"))
                .isEqualTo(people);
    }
}
