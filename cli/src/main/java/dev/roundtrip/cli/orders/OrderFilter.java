package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import java.time.ZoneId;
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
      paramLabel = "WHAT",
      description = "Only orders that wait for their buyer to pay, or for a dispatch or a return.")
  @Nullable String awaiting;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only ids that start so.")
  String prefix = "";

  @Option(
      names = "--search",
      paramLabel = "TEXT",
      description = "Any part of an id, or a whole payment id, tracking code or customer.")
  @Nullable String search;

  @Option(names = "--customer", paramLabel = "ID", description = "Only this customer's orders.")
  @Nullable String customer;

  @Option(names = "--warehouse", paramLabel = "NAME", description = "Only this warehouse's orders.")
  @Nullable String warehouse;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Only orders placed since then: a month, a day, a time, or 15m.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Only orders placed until then. A month or a day counts whole.")
  @Nullable String to;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "Of --from and --to, such as Asia/Tokyo (this computer's).")
  ZoneId zone = ZoneId.systemDefault();

  /** Its query is empty if it lets every order through. */
  Call<OrderList> call() {
    return OrderApi.LIST
        .of()
        .where(OrderApi.STATUS, status == null || status.isBlank() ? null : status)
        .where(OrderApi.NEEDS_ATTENTION, needsAttention ? "true" : null)
        .where(OrderApi.OUTSTANDING, outstanding ? "true" : null)
        .where(OrderApi.AWAITING, awaiting)
        .where(OrderApi.SEARCH, search)
        .where(OrderApi.CUSTOMER, customer)
        .where(OrderApi.WAREHOUSE, warehouse)
        .where(OrderApi.FROM, from)
        .where(OrderApi.TO, to)
        .where(OrderApi.ZONE, from == null && to == null ? null : zone)
        .where(Parameter.PREFIX, prefix.isBlank() ? null : prefix);
  }
}
