package dev.roundtrip.cli.server;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Lets a command work on a data folder, with an embedded broker that lasts as long as it does. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class StoppedFolderOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Use this data folder, on which nothing is running, in place of --kafka.")
  @Nullable Path path;

  /** Does the work with settings that reach the folder's Kafka, or else with those given. */
  public <T> T onExisting(Settings settings, Function<Settings, T> work) {
    if (path != null && !Files.isDirectory(path.resolve(DataFolder.KAFKA))) {
      throw new BadInputException(
          path + " is no data folder. Name the one that roundtrip dev or roundtrip kafka uses.");
    }
    return on(settings, work);
  }

  /** The same, for work that writes this release's format into a folder that may be new. */
  public <T> T onNew(Settings settings, Function<Settings, T> work) {
    return on(
        settings,
        reaching -> {
          T result = work.apply(reaching);
          if (path != null) {
            Formats.mark(path);
          }
          return result;
        });
  }

  private <T> T on(Settings settings, Function<Settings, T> work) {
    if (path == null) {
      return work.apply(settings);
    }
    if (command.commandLine().getParseResult().hasMatchedOption("--kafka")) {
      throw new BadInputException("Give either --data or --kafka. Nothing was done.");
    }
    try (DataFolder folder = DataFolder.claim(path);
        EmbeddedBroker broker = folder.startBroker(0, "another try")) {
      return work.apply(settings.with("kafka.bootstrap.servers", broker.address()));
    }
  }
}
