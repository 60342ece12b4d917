package dev.roundtrip.api.steps;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Page;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The orders behind {@link StepStatus#unanswered}, by id. */
public record UnansweredOrders(List<String> orderIds, @Doc(Page.NEXT) @Nullable String next)
    implements Page<String> {

  /** The first page of these ids. */
  public static UnansweredOrders firstOf(Stream<String> orderIds, int limit) {
    List<String> first = orderIds.distinct().sorted().limit(limit + 1L).toList();
    return first.size() > limit
        ? new UnansweredOrders(first.subList(0, limit), first.get(limit - 1))
        : new UnansweredOrders(first, null);
  }

  @Override
  public List<String> items() {
    return orderIds;
  }
}
