package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Orders by their ids, or all that a filter lets through, as a picocli mixin. */
final class Selection {
  @Parameters(paramLabel = "ID", description = "The orders' ids.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--all", description = "Every order that the filter lets through.")
  boolean all;

  @Option(names = "--dry-run", description = "Only list the orders.")
  boolean dryRun;

  @Mixin OrderFilter filter = new OrderFilter();

  List<String> orderIds(Client orders, Predicate<OrderView> applies) {
    check();
    return all ? orders(orders, applies).map(OrderView::orderId).toList() : ids;
  }

  /**
   * Orders that were named are all returned; of a filter's, only those that the action applies to.
   */
  Stream<OrderView> orders(Client orders, Predicate<OrderView> applies) {
    check();
    return all
        ? orders.list(filter.call().where(Parameter.LIMIT, Page.MAX_ITEMS)).filter(applies)
        : ids.stream().distinct().map(id -> orders.call(OrderApi.READ.of(id)));
  }

  private void check() {
    if (all == !ids.isEmpty() || (!all && !filter.call().query().isEmpty())) {
      throw new BadInputException("Give either order ids, or --all with a filter.");
    }
    if (all && filter.call().query().isEmpty()) {
      throw new BadInputException("--all needs a filter, such as --status PENDING or --prefix.");
    }
  }
}
