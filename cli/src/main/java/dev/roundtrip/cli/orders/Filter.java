package dev.roundtrip.cli.orders;

import dev.roundtrip.cli.Client;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which orders, as a picocli mixin. */
final class Filter {
  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "PENDING, COMPLETED, COMPENSATING, FAILED, CANCELLED or DISPATCHED.")
  @Nullable String status;

  @Option(names = "--needs-attention", description = "Only orders that wait for a person.")
  boolean needsAttention;

  @Option(
      names = "--outstanding",
      description = "Only orders with a step in doubt or being undone.")
  boolean outstanding;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only ids that start so.")
  String prefix = "";

  /** Empty if it lets every order through. */
  String query() {
    return Stream.of(
            status == null || status.isBlank() ? "" : Client.path("status=%s", status),
            needsAttention ? "needsAttention=true" : "",
            outstanding ? "outstanding=true" : "",
            prefix.isBlank() ? "" : Client.path("prefix=%s", prefix))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("&"));
  }
}
