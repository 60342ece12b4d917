package dev.roundtrip.cli.audit;

import dev.roundtrip.audit.DisregardedRecord;
import dev.roundtrip.audit.Disregards;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code roundtrip audit disregard}. */
@Command(
    name = "disregard",
    description = "Put on record that an unreadable record is no event, for every later audit.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DisregardCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(paramLabel = "TOPIC-N@OFFSET", description = "As the audit's finding gives it.")
  String place;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who decided it. Your login name unless given.")
  String by = System.getProperty("user.name");

  @Mixin CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    if (!command.parent().commandLine().getParseResult().matchedOptions().isEmpty()) {
      throw new BadInputException(
          "Put the options after the word disregard. Nothing was recorded.");
    }
    DisregardedRecord decision;
    try (Cluster cluster = new Cluster(common.settings())) {
      decision = new Disregards(cluster).add(place, by);
    }
    if (common.json()) {
      common.printJson(decision);
    } else {
      common.out().println(Terminal.safe(decision.phrase(Period.ALWAYS).in("en")));
    }
    return ExitStatus.FINE;
  }
}
