package dev.logledger.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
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

    /** The methods that change rows, rejects or the archive. */
    private static final Pattern ROW_CHANGES =
            Pattern.compile("(Logs|Rejects|Archive)Table\\.(insert|update|delete|stage|rehash|clear|fill).*");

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
        "ledger, columns traffic store summary source identity write migrate prune erase load proof rejects",
        "parse.formats, line time field layout pattern directive definition envelope application request detect",
        "bloblang, value run library syntax",
        "report, dimension count aggregate table section render export",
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
                .haveFullyQualifiedName("dev.logledger.ledger.store.Sql")
                .check(PRODUCT);
    }

    @Test
    void onlyTheWriterChangesRows() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.logledger.ledger.write", "dev.logledger.ledger.store")
                .should()
                .callMethodWhere(DescribedPredicate.<JavaMethodCall>describe(
                        "changes rows",
                        call -> ROW_CHANGES
                                .matcher(call.getTargetOwner().getSimpleName() + "." + call.getName())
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
