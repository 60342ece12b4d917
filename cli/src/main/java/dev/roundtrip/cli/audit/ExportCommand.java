package dev.roundtrip.cli.audit;

import dev.roundtrip.audit.log.ArchiveWriter;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.LiveHistory;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.Words;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code roundtrip audit export}. */
@Command(
    name = "export",
    description = "Copy the events into Avro files that can be audited without Kafka.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  Path folder;

  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    if (!command.parent().commandLine().getParseResult().matchedOptions().isEmpty()) {
      throw new BadInputException(
          "An export holds the whole history. Put its options after the word export.");
    }
    ArchiveWriter.Receipt receipt;
    try (Cluster cluster = new Cluster(common.settings());
        ProgressBar bar = new ProgressBar(common.err())) {
      receipt = ArchiveWriter.export(new LiveHistory(cluster), folder, bar::show);
    }
    if (common.json()) {
      common.printJson(receipt);
    } else {
      common
          .out()
          .printf(
              "Exported %s to %s. Keep this digest somewhere else:%n%s%n",
              Words.count(receipt.records(), "event"),
              Terminal.safe(folder.toString()),
              receipt.digest());
    }
    return ExitStatus.FINE;
  }
}
