package dev.roundtrip.console.orders;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Section;
import java.time.Instant;

/** For each figure that a page shows, the list of exactly the orders that it counts. */
public final class OrderLinks {
  public static final String UNDER_WAY = where(OrderApi.UNDER_WAY, true);
  public static final String HELD = where(OrderApi.MONEY, "HELD");
  public static final String OWED = where(OrderApi.MONEY, "OWED");
  public static final String IN_DOUBT = "/console/doubt";
  public static final String AWAITING_BUYER = showing("awaiting");

  private OrderLinks() {}

  /** One of {@link OrderListPage#CHOICES}, such as a status. */
  public static String showing(String choice) {
    return Urls.of(Section.ORDERS.path(), "show", choice);
  }

  /** Those of {@link OrderOverview#heldUpBy}. */
  public static String heldUpBy(String step) {
    return where(OrderApi.STEP, step);
  }

  public static String of(OrderOverview.Waiting waiting) {
    return Urls.of(
        Section.ORDERS.path(),
        OrderApi.STEP.name(),
        waiting.step(),
        OrderApi.STANDING.name(),
        waiting.standing());
  }

  public static String failedSince(Instant time) {
    return where(OrderApi.FAILED_SINCE, time);
  }

  private static String where(Parameter filter, Object value) {
    return Urls.of(Section.ORDERS.path(), filter.name(), value);
  }
}
