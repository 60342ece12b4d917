package dev.roundtrip.cli.backup;

import dev.roundtrip.audit.backup.Restore;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.server.Applications;
import dev.roundtrip.cli.server.ScratchOption;
import dev.roundtrip.cli.server.StoppedFolderOption;
import dev.roundtrip.runtime.kafka.Rebuild;
import dev.roundtrip.topics.Kafka;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip restore}. */
@Command(
    name = "restore",
    description = "Put a backup into empty topics, on any cluster and any number of partitions.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class RestoreCommand implements Callable<Integer> {
  /** What no provider knows, and so no service can learn. An order needs its stock back first. */
  private static final List<String> TO_DO_AGAIN =
      List.of(
          "Deliveries, adjustments, and cancellations and returns of the orders that the backup has. Without that stock, paid orders fail.",
          "Orders. Have the storefront send them again, under the same ids.",
          "Recorded payments, parcels and other changes, also of products and pauses.",
          "Dispatches. Send them again before the warehouse packs, or an order could leave twice.",
          "Stock counts. Count the shelves now, and only then sell and pack again.",
          "Erasures. The backup still holds those addresses.");

  /**
   * What {@code --json} prints.
   *
   * @param finishedFormat a restore finishes any upgrade to it
   * @param doAgain whatever of these was done after {@code takenAt}, in this order
   */
  record Result(
      String digest,
      long records,
      int partitions,
      Instant takenAt,
      int finishedFormat,
      List<String> warnings,
      List<String> doAgain) {}

  @Parameters(paramLabel = "DIR", description = "The folder that roundtrip backup wrote.")
  Path folder;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "For each topic (topics.partitions, or else as many as before).")
  @Nullable Integer partitions;

  @Option(
      names = "--digest",
      paramLabel = "SHA256",
      description = "The digest that the backup printed.")
  @Nullable String digest;

  @Mixin CommonOptions common = new CommonOptions();
  @Mixin StoppedFolderOption data = new StoppedFolderOption();
  @Mixin ScratchOption scratch = new ScratchOption();

  @Override
  public Integer call() {
    Settings settings = settings();
    List<String> warnings = new ArrayList<>();
    Restore.Receipt receipt;
    try (ProgressBar bar = new ProgressBar(common.err())) {
      Restore restore = Restore.from(folder, digest, bar::show);
      warnings.addAll(restore.gaps());
      receipt =
          data.onNew(
              settings,
              target -> restore.into(target, kafka -> warnings.addAll(derive(kafka, bar))));
    }
    Result result =
        new Result(
            receipt.digest(),
            receipt.records(),
            receipt.partitions(),
            receipt.takenAt(),
            Formats.CURRENT,
            warnings,
            TO_DO_AGAIN);
    if (common.json()) {
      common.printJson(result);
    } else {
      print(result, common.out());
    }
    return ExitStatus.FINE;
  }

  private Settings settings() {
    Settings settings = common.settings();
    if (partitions == null) {
      return settings;
    }
    if (partitions < 1) {
      throw new BadInputException("--partitions must be 1 or more. Nothing was written.");
    }
    if (settings.isSet("topics.partitions") && settings.count("topics.partitions") != partitions) {
      throw new BadInputException(
          "--partitions is %d, but topics.partitions is %s, with which no service would start. Change that setting. Nothing was written."
              .formatted(partitions, settings.text("topics.partitions")));
    }
    return settings.with("topics.partitions", partitions.toString());
  }

  private List<String> derive(Kafka kafka, ProgressBar bar) {
    return Rebuild.run(kafka, Applications.of(kafka), scratch.path(), bar::show).stream()
        .flatMap(rebuilt -> rebuilt.warnings().stream())
        .distinct()
        .toList();
  }

  private static void print(Result result, PrintWriter out) {
    out.printf(
        "Restored %s onto %s, as of %s. The services can start.%n",
        Words.count(result.records(), "record"),
        Words.count(result.partitions(), "partition"),
        result.takenAt());
    out.printf(
        "The upgrade to format %d is finished here, even if it was not in the backup. Start no older release on these topics.%n",
        result.finishedFormat());
    result.warnings().forEach(warning -> out.println(Terminal.safe(warning)));
    out.println();
    out.println("They will learn of later charges, refunds and labels from the providers.");
    out.println(
        "These cannot be learnt, so do again any that were done after that time, in this order:");
    for (int at = 0; at < result.doAgain().size(); at++) {
      out.printf("  %d. %s%n", at + 1, result.doAgain().get(at));
    }
  }
}
