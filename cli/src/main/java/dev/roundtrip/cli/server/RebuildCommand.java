package dev.roundtrip.cli.server;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.Rebuild;
import dev.roundtrip.runtime.kafka.RecordSurvey;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip rebuild}. */
@Command(name = "rebuild", description = "Derive a service's lost state again from the events.")
public final class RebuildCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();
  @Mixin StoppedFolderOption data = new StoppedFolderOption();
  @Mixin ScratchOption scratch = new ScratchOption();

  @Option(
      names = "--check",
      description = "Change nothing, and compare each service's state with what would be derived.")
  boolean check;

  @Override
  public Integer call() {
    return data.onExisting(common.settings(), this::on);
  }

  private int on(Settings settings) {
    Kafka kafka = new Kafka(settings);
    try (ProgressBar bar = new ProgressBar(common.err())) {
      if (!new RecordSurvey(kafka).exists(Topics.ORDERS)) {
        throw new BadInputException(
            "Kafka has no topic %s, so there is nothing to rebuild from. Check kafka.bootstrap.servers and topics.prefix."
                .formatted(kafka.named(Topics.ORDERS)));
      }
      List<Application> all = Applications.of(kafka);
      return check ? check(kafka, all, bar) : rebuild(kafka, all, bar);
    } finally {
      kafka.finishedFormat().stopFollowing();
    }
  }

  private int rebuild(Kafka kafka, List<Application> all, ProgressBar bar) {
    List<Rebuild.Rebuilt> rebuilt =
        Rebuild.run(kafka, Rebuild.needed(kafka, all), scratch.path(), bar::show);
    bar.clear();
    if (common.json()) {
      common.printJsonList("rebuilt", rebuilt.stream());
    } else if (rebuilt.isEmpty()) {
      say("No service has lost its state, so nothing was changed.");
    } else {
      for (Rebuild.Rebuilt each : rebuilt) {
        say(
            "Rebuilt %s, with %,d entries. Start it again."
                .formatted(each.application(), each.entries()));
        each.warnings().forEach(warning -> say("  " + warning));
      }
    }
    return ExitStatus.FINE;
  }

  private int check(Kafka kafka, List<Application> all, ProgressBar bar) {
    List<String> lost = Rebuild.needed(kafka, all).stream().map(Application::name).toList();
    List<Application> kept = all.stream().filter(each -> !lost.contains(each.name())).toList();
    List<Rebuild.Difference> differences = Rebuild.compare(kafka, kept, scratch.path(), bar::show);
    bar.clear();
    boolean fine = lost.isEmpty() && differences.isEmpty();
    if (common.json()) {
      common.printJson(new Checked(lost, differences));
    } else if (fine) {
      say("Each service's state is what the record gives.");
    } else {
      lost.forEach(name -> say(name + " has lost its state. Run: roundtrip rebuild"));
      differences.forEach(difference -> say(difference.sentence()));
    }
    return fine ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
  }

  record Checked(List<String> lost, List<Rebuild.Difference> differences) {}

  private void say(String line) {
    common.out().println(Terminal.safe(line));
  }
}
