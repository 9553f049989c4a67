package dev.logledger.fuzz;

import java.nio.file.Path;

/** Where the examples that serve as seeds are. */
final class Repository {
    /** Maven runs tests in the module's folder; the script does not. */
    static final Path ROOT = Path.of(System.getProperty("logledger.root", ".."));

    private Repository() {}
}
