package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.Retry;
import dev.roundtrip.cli.CommonOptions;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "retry", description = "Try again to undo the steps that need attention.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RetryCommand implements Callable<Integer> {
  @Mixin Selection selection;

  @Option(names = "--part", paramLabel = "ID", description = "Only this parcel or change.")
  @Nullable String part;

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    selection.filter.needsAttention |= selection.all;
    return new Action(common, "retry")
        .on(
            selection,
            id -> OrderApi.RETRY.with(new Retry(part), id),
            order ->
                order.retryable().stream()
                    .anyMatch(step -> part == null || part.equals(step.part())));
  }
}
