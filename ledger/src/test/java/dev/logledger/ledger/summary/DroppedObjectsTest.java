package dev.logledger.ledger.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logledger.ledger.Site;
import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.sqlite.UserQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user drops one of the things that logledger made. */
class DroppedObjectsTest {
    private static final String OBJECTS = "SELECT type || ' ' || name FROM sqlite_schema WHERE sql NOT NULL";

    private SummarizedSite site;

    @BeforeEach
    void load(@TempDir Path folder) throws IOException {
        site = new SummarizedSite(folder);
        site.write("a.log", Site.requests(0, 300));
        site.load("a.log");
    }

    @Test
    void readersDoWithoutAnyTriggerIndexOrViewAndTheNextLoadRestoresIt() throws IOException {
        List<String> all = site.sql(OBJECTS + " ORDER BY 1");
        List<String> droppable = site.sql(OBJECTS + " AND (type != 'table' OR name LIKE 'logledger%')");
        assertThat(droppable).contains("view requests", "view top_pages", "index files_by_key");
        for (String object : droppable) {
            site.summarize(1, 1000);
            site.sql("DROP " + object);
            assertThat(queryAsReader("SELECT sum(requests) FROM error_rates"))
                    .as(object)
                    .containsExactly(300);
            site.load("a.log");
            assertThat(site.sql(OBJECTS + " ORDER BY 1")).as(object).isEqualTo(all);
        }
        site.assertHolds(0, 300);
    }

    @Test
    void rowsPutBackWithoutTheInsertTriggerAreCounted() {
        site.script("CREATE TABLE kept AS SELECT * FROM logs WHERE id <= 100; DELETE FROM logs WHERE id <= 100");
        site.summarize(1, 1000);
        site.script("DROP TRIGGER logledger_on_insert; INSERT INTO logs SELECT * FROM kept");

        assertThat(site.sql("SELECT sum(requests) FROM error_rates")).containsExactly("300");
        site.assertSummariesEqualRows();
        site.load("a.log");
        site.assertSummariesEqualRows();
    }

    @Test
    void eachCommitOfALargeLoadHasTheInsertTrigger() throws IOException {
        List<String> triggers = new ArrayList<>();
        site.append("a.log", Site.requests(300, 15_000));
        new Site(site.folder) {
            @Override
            public void committed() {
                triggers.addAll(sql("SELECT count(*) FROM sqlite_schema WHERE name = 'logledger_on_insert'"));
            }
        }.load("a.log");
        assertThat(triggers).hasSizeGreaterThan(3).containsOnly("1");
    }

    @Test
    void aDroppedTableIsNamedAndNotMadeAgain() {
        site.sql("DROP TABLE files");
        assertThatThrownBy(() -> site.load("a.log")).hasMessageContainingAll("dropped", "files", "backup");
    }

    private List<Object> queryAsReader(String statement) throws IOException {
        List<Object> values = new ArrayList<>();
        try (Ledger reader = Ledger.openForReading(site.database)) {
            reader.file.query(statement, new UserQuery.Receiver() {
                @Override
                public void columns(List<String> names) {}

                @Override
                public void row(List<Object> row) {
                    values.addAll(row);
                }
            });
        }
        return values;
    }
}
