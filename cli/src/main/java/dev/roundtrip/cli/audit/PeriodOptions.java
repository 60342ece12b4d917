package dev.roundtrip.cli.audit;

import dev.roundtrip.base.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A stretch of time, as a picocli mixin. */
final class PeriodOptions {
  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "2026-11, 2026-11-01, 2026-11-01T09:00, or 15m for 15 minutes ago.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "The end. A month or a day counts whole.")
  @Nullable String to;

  @Option(names = "--zone", paramLabel = "ZONE", description = "Such as Asia/Tokyo (UTC).")
  @Nullable String zone;

  Period period() {
    return Period.parse(from, to, zone);
  }
}
