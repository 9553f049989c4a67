package dev.logledger.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.logledger");

    @Test
    void modulesDependInOneDirection() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("parse")
                .definedBy("dev.logledger.parse..")
                .layer("ledger")
                .definedBy("dev.logledger.ledger..")
                .layer("bloblang")
                .definedBy("dev.logledger.bloblang..")
                .layer("report")
                .definedBy("dev.logledger.report..")
                .layer("pipeline")
                .definedBy("dev.logledger.pipeline..")
                .layer("command")
                .definedBy("dev.logledger.command..")
                .layer("cli")
                .definedBy("dev.logledger.cli..")
                .whereLayer("parse")
                .mayNotAccessAnyLayer()
                .whereLayer("bloblang")
                .mayNotAccessAnyLayer()
                .whereLayer("pipeline")
                .mayOnlyAccessLayers("parse", "bloblang")
                .whereLayer("report")
                .mayOnlyAccessLayers("ledger", "parse")
                .whereLayer("ledger")
                .mayOnlyAccessLayers("parse")
                .whereLayer("command")
                .mayOnlyAccessLayers("parse")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.logledger.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheLedgerSpeaksSql() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.logledger.ledger..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql")
                .check(PRODUCT);
    }

    @Test
    void theLibrariesNeitherPrintNorKnowTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.logledger.cli..", "dev.logledger.command..")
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
