package dev.logledger.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /** Each module, and those that it may use. */
    private static final Map<String, String> USES = Map.ofEntries(
            Map.entry("parse", ""),
            Map.entry("bloblang", ""),
            Map.entry("pipeline", "parse bloblang"),
            Map.entry("ledger", "parse"),
            Map.entry("report", "ledger parse"),
            Map.entry("command", "parse"),
            Map.entry("question", "command report ledger parse"),
            Map.entry("explorer", "question report ledger parse"),
            Map.entry("cli", "explorer question command report ledger pipeline bloblang parse"),
            Map.entry("api", "ledger parse"),
            Map.entry("spark", "command parse"),
            Map.entry("dist", "cli"),
            Map.entry("examples", "api parse"),
            Map.entry("bench", "ledger parse"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importPaths(USES.keySet().stream()
                    .map(module -> Path.of("..", module, "target", "classes"))
                    .toList());

    private static final String LEDGER = "dev.logledger.ledger.";
    private static final String STORE = LEDGER + "store";

    /** The methods that change sources, blocks, the archive, rejects, setups or what is known of erased lines. */
    private static final Pattern ACCOUNT_CHANGES =
            Pattern.compile("((Sources|Blocks|Archive|Holes|Rejects|Setups)Table|PrivacyTables)"
                    + "\\.(insert|update|delete|put|set|add|clear|move|freeze|idOf)([A-Z].*)?");

    private static final Pattern SQL_ON_ROWS = Pattern.compile(
            "\\b(FROM|JOIN|INTO|UPDATE|TABLE|ON) (main\\.)?logs\\b|\\('logs'|\"logs\\b|main\\.logs|logledger_(segments|columns|loose_rows)");

    @Test
    void modulesDependInOneDirection() {
        USES.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAPackage("dev.logledger." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(USES.keySet().stream()
                        .filter(other -> !other.equals(module)
                                && !List.of(allowed.split(" ")).contains(other))
                        .map(other -> "dev.logledger." + other + "..")
                        .toArray(String[]::new))
                .check(PRODUCT));
    }

    /** Each package may use only those before it. */
    @ParameterizedTest
    @CsvSource({
        "parse, bytes text decoding files chunks redaction row formats records pipeline options parser",
        "ledger, columns residue traffic store summary source identity write migrate pack prune erase load proof rejects tail",
        "ledger.store, sqlite key account inputs privacy schema image totals rows csv query",
        "parse.formats, line time field layout pattern directive definition envelope application request detect",
        "bloblang, value run library syntax",
        "report, pattern dimension count measure aggregate anomaly table check section render export",
        "spark, plan read source job"
    })
    void packagesKeepTheirOrder(String module, String order) {
        List<String> packages = Stream.of(order.split(" "))
                .map(name -> "dev.logledger." + module + "." + name + "..")
                .toList();
        for (int i = 0; i < packages.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages.subList(i + 1, packages.size()).toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.logledger.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void eachPackageSaysWhatItIsFor() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(Path.of(
                                "..",
                                name.split("\\.")[2],
                                "src/main/java",
                                name.replace('.', '/'),
                                "package-info.java"))
                        .exists());
    }

    @Test
    void sqlStaysInTheStore() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dev.logledger.ledger.store..", "dev.logledger.bench..", "dev.logledger.examples..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql")
                .orShould()
                .dependOnClassesThat()
                .haveFullyQualifiedName("dev.logledger.ledger.store.sqlite.Sql")
                .check(PRODUCT);
    }

    @Test
    void sqlOnRowsStaysInOnePackage() throws IOException {
        Path ledger = Path.of("../ledger/src/main/java/dev/logledger/ledger");
        List<Path> naming = new ArrayList<>();
        try (Stream<Path> files = Files.walk(ledger)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (SQL_ON_ROWS.matcher(Files.readString(file)).find()) {
                    naming.add(ledger.relativize(file.getParent()));
                }
            }
        }
        // An image holds a table of the same name, from which the rows are copied.
        assertThat(naming).containsOnly(Path.of("store/rows"), Path.of("store/schema"), Path.of("store/image"));
    }

    @Test
    void rowsAreReadThroughTheReader() {
        noClasses()
                .that()
                .resideOutsideOfPackages(STORE, STORE + ".rows")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("StoredRows")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages(STORE, STORE + ".rows", LEDGER + "summary", LEDGER + "write")
                .and()
                .haveNameNotMatching(LEDGER + "proof.SummaryCheck.*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        STORE + ".rows.(Summaries|Segment|SegmentsTable|BatchReader|PackedRows|IndexedSegment)")
                .check(PRODUCT);
    }

    @Test
    void onlyTheWriterChangesRows() {
        noClasses()
                .that()
                .resideOutsideOfPackages(STORE, STORE + ".rows", LEDGER + "write")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(STORE + ".rows.(RowWriter|RowMover|StagedImages|UsersColumns)")
                .check(PRODUCT);
    }

    /** An upgrade converts the tables of older formats, which the writer does not know. */
    @Test
    void onlyTheWriterAndUpgradesChangeTheAccount() {
        noClasses()
                .that()
                .resideOutsideOfPackages(STORE + "..", LEDGER + "write", LEDGER + "migrate")
                .should()
                .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                        "changes the account",
                        access -> ACCOUNT_CHANGES
                                .matcher(access.getTargetOwner().getSimpleName() + "." + access.getName())
                                .matches()))
                .check(PRODUCT);
    }

    @Test
    void theLibrariesNeitherPrintNorKnowTheCommandLine() {
        noClasses()
                .that()
                .resideInAnyPackage(Stream.of("parse", "bloblang", "pipeline", "ledger", "report", "api")
                        .map(module -> "dev.logledger." + module + "..")
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(PRODUCT);
    }
}
