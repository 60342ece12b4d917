package dev.roundtrip.cli.backup;

import dev.roundtrip.audit.backup.Backup;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.ProgressBar;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.server.StoppedFolderOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code roundtrip backup}. */
@Command(name = "backup", description = "Copy the whole shop into a folder, while it runs.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class BackupCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A new folder, or a backup to bring up to date.")
  Path folder;

  @Mixin CommonOptions common = new CommonOptions();
  @Mixin StoppedFolderOption data = new StoppedFolderOption();

  @Override
  public Integer call() {
    Backup.Receipt receipt = data.onExisting(common.settings(), this::backUp);
    if (common.json()) {
      common.printJson(receipt);
    } else {
      common
          .out()
          .printf(
              "Backed up %s to %s, which now holds %s as of %s.%nKeep this digest somewhere else: %s%n",
              Words.count(receipt.added(), "new record"),
              Terminal.safe(folder.toString()),
              Words.number(receipt.records()),
              receipt.takenAt(),
              receipt.digest());
    }
    return ExitStatus.FINE;
  }

  private Backup.Receipt backUp(Settings settings) {
    try (Cluster cluster = new Cluster(settings);
        ProgressBar bar = new ProgressBar(common.err())) {
      return Backup.into(folder, cluster, bar::show);
    }
  }
}
