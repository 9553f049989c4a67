package dev.logledger.ledger.load;

import dev.logledger.ledger.store.Ledger;
import dev.logledger.ledger.store.PathSettingsTable;
import dev.logledger.ledger.store.Settings;
import dev.logledger.ledger.store.Source;
import dev.logledger.parse.files.Input;
import dev.logledger.parse.text.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides with which settings an input is read. A pipeline holds however its log is reached. */
final class SettingsChoice {
    private final Ledger ledger;
    private final Notices notices;
    private final LoadRequest request;
    private final Input input;
    private final PathMemory memory;

    SettingsChoice(Run run, LoadRequest request, Input input, PathMemory memory) {
        this.request = request;
        this.input = input;
        this.memory = memory;
        ledger = run.ledger;
        notices = run.listener;
    }

    /** Good enough to decode the input before it is known whose it is. */
    Settings provisional(Optional<Source> likeliest) {
        return request.over(likeliest.map(Source::settings).orElseGet(memory::settings));
    }

    /** For a path that has nothing to load yet. */
    void rememberForPath() {
        memory.remember(request.over(memory.settings()), input.named());
    }

    /** The request's settings over the source's, or over its path's pipeline. The source has them from now on. */
    Source adoptFor(Source source) {
        Settings before = source.settings();
        Settings settings = over(source);
        if (settings.equals(before)) {
            return source;
        }
        ledger.sources.setSettings(source.id(), settings);
        memory.remember(settings, input.named());
        if (!settings.options().equals(before.options())) {
            notices.note(
                    input
                            + " was read with other options before. These apply to new lines; replay --all applies them to the stored ones.");
        }
        if (before.archives() && !settings.archives()) {
            notices.note("The bytes of " + input
                    + " that are in the archive stay there; --replace with other options loads it again without them.");
        }
        return source.readWith(settings, source.detected(), true);
    }

    /** A source's pipeline goes with it when its file or folder is renamed, for the files that rotation will make there. */
    void followMove(Source source) {
        if (source.settings().options().hasPipelines() && !source.path().equals(Source.STANDARD_INPUT)) {
            memory.inheritFrom(Path.of(source.log()), source.settings());
        }
    }

    /** Whether the request changes how a source is read. */
    boolean changes(Source source) {
        return !request.over(source.settings()).equals(source.settings());
    }

    /**
     * Empty, after an error, if the input may belong to a log with a pipeline and nothing says whether it does.
     *
     * @param parent the source that it takes over from
     * @param related the sources that it shares lines with, or that came the same way
     */
    Optional<Settings> forNewSource(@Nullable Source parent, List<Source> related) {
        Settings settings = parent != null ? over(parent) : request.over(memory.settings());
        if (parent == null && !settings.options().hasPipelines()) {
            Optional<String> doubt = related.stream()
                    .filter(source -> wouldKeepPipeline(source.settings()))
                    .map(Source::describe)
                    .findFirst()
                    .or(() -> memory.lookalikeWithPipeline()
                            .filter(entry -> wouldKeepPipeline(entry.settings()))
                            .map(PathSettingsTable.PathSettings::path));
            if (doubt.isPresent()) {
                notices.error(
                        "Did not load " + input + ": it may belong to " + doubt.get()
                                + ", which has a pipeline. Load it once with that --pipeline, or with --format auto to store it unfiltered.");
                return Optional.empty();
            }
        }
        memory.recall()
                .filter(entry -> parent == null
                        && settings.options().hasPipelines()
                        && !request.options().hasPipelines()
                        && !memory.isOwn(entry))
                .ifPresent(entry -> notices.note(input + " is read with the pipeline that was given for " + entry.path()
                        + "; --format auto reads it without."));
        memory.remember(settings, input.named());
        return Optional.of(settings);
    }

    private Settings over(Source source) {
        Settings ofPath = source.settings().options().hasPipelines() ? source.settings() : memory.settings();
        return request.over(ofPath.options().hasPipelines() ? ofPath : source.settings());
    }

    /** False if the request itself says that there is to be no pipeline. */
    private boolean wouldKeepPipeline(Settings settings) {
        return settings.removesData() && request.over(settings).options().hasPipelines();
    }
}
