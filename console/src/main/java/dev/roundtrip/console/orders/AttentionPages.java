package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The orders that only a person can move on: their list, and a retry of them all. */
public final class AttentionPages {
  private static final int PAGE = 100;
  private static final int MAX_RETRIES = 1000;
  private static final int RETRIES_AT_ONCE = 50;

  /** The list. */
  public record Stuck(OrderOverview glance, OrderList listing) {
    /** The key of what an empty page says. */
    public String whyEmpty() {
      if (glance.needsAttention() > 0) {
        return "attention.earlier";
      }
      return underWay().isEmpty() ? "attention.none" : "attention.notYet";
    }

    /** What needs nobody at the moment, and comes onto the list if it fails. */
    public List<OrderOverview.Waiting> underWay() {
      return glance.waiting().stream()
          .filter(
              wait ->
                  wait.standing() == StepStanding.UNDOING
                      || wait.standing() == StepStanding.IN_DOUBT)
          .toList();
    }
  }

  /** What a retry would touch. Only these are retried, whatever gets stuck meanwhile. */
  public record Preview(List<OrderView> orders, boolean more) {
    public Map<String, Long> money() {
      return orders.stream()
          .collect(Collectors.toMap(OrderView::currency, Preview::atStake, Math::addExact));
    }

    public static long atStake(OrderView order) {
      return Amounts.behind(order, order.retryable());
    }
  }

  private AttentionPages() {}

  public static void addTo(Site site) {
    site.page(Section.ATTENTION, AttentionPages::list);
    site.page("/console/attention/retry", Access.OPERATE, AttentionPages::preview);
    site.form("/console/attention/retry", Access.OPERATE, AttentionPages::retry);
  }

  private static Reply list(Visit visit) {
    Orders orders = visit.services().orders();
    Fetch<OrderOverview> glance = orders.glance();
    OrderList listing = orders.needingAttention(visit.input().raw("after"), PAGE).get();
    return visit.show("attention", new Stuck(glance.get(), listing));
  }

  private static Reply preview(Visit visit) {
    OrderList all = visit.services().orders().needingAttention("", MAX_RETRIES).get();
    return visit.show(
        "retry",
        new Preview(
            all.orders().stream().filter(AttentionPages::retriedInBulk).toList(),
            all.next() != null));
  }

  /** A retry after a refund by hand pays a second sum, which a person decides for each order. */
  public static boolean retriedInBulk(OrderView order) {
    return !order.retryable().isEmpty()
        && order.retryable().stream()
            .noneMatch(step -> Why.outstanding(step).key() == Why.Key.REFUNDED_BY_HAND);
  }

  private static Reply retry(Visit visit) {
    Orders orders = visit.services().orders();
    // Since the preview, somebody may have refunded one at the provider.
    Set<String> barred =
        orders.needingAttention("", MAX_RETRIES).get().orders().stream()
            .filter(order -> !retriedInBulk(order))
            .map(OrderView::orderId)
            .collect(Collectors.toSet());
    List<String> ids = visit.input().all("id").stream().filter(id -> !barred.contains(id)).toList();
    int asked = 0;
    for (int start = 0; start < ids.size(); start += RETRIES_AT_ONCE) {
      List<Fetch<OrderView>> batch =
          ids.stream()
              .skip(start)
              .limit(RETRIES_AT_ONCE)
              .map(id -> orders.fetch(OrderApi.RETRY.of(id)))
              .toList();
      for (Fetch<OrderView> retry : batch) {
        // One that somebody has settled since the preview is no reason to stop.
        if (retry.failure().filter(failure -> failure.status() == 409).isEmpty()) {
          retry.get();
          asked++;
        }
      }
    }
    Words words = visit.words();
    return visit.goTo(
        Section.ATTENTION.path(),
        Notice.of(Tone.QUIET, words.say("retry.done", words.count(asked, "orders"))));
  }
}
