package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which orders, as a picocli mixin. */
final class OrderFilter {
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

  @Option(
      names = "--awaiting",
      arity = "0..1",
      fallbackValue = OrderView.BUYER,
      paramLabel = "buyer",
      description = "Only orders that wait for their buyer to pay.")
  @Nullable String awaiting;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only ids that start so.")
  String prefix = "";

  /** Its query is empty if it lets every order through. */
  Call<OrderList> call() {
    return OrderApi.LIST
        .of()
        .where(OrderApi.STATUS, status == null || status.isBlank() ? null : status)
        .where(OrderApi.NEEDS_ATTENTION, needsAttention ? "true" : null)
        .where(OrderApi.OUTSTANDING, outstanding ? "true" : null)
        .where(OrderApi.AWAITING, awaiting)
        .where(Parameter.PREFIX, prefix.isBlank() ? null : prefix);
  }
}
