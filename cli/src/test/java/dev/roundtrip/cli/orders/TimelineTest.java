package dev.roundtrip.cli.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void aStepAndEventsThatAShopAddedReadLikeTheOthers() {
    OrderView order =
        json(
            """
                {'orderId': 'A', 'status': 'FAILED', 'amount': 500, 'currency': 'JPY',
                 'lines': [{'sku': 'MUG', 'quantity': 1}], 'placedAt': '2027-01-01T00:00:00Z',
                 'failedStep': 'shipping', 'reason': 'REFUSED', 'outstanding': ['points'],
                 'steps': [{'step': 'points', 'standing': 'STUCK', 'trouble': 'spent'}]}""",
            OrderView.class);
    String events =
        Stream.of(
                "wrap Wrapped DONE DONE",
                "points Awarded DONE DONE",
                "shipping ShippingFailed GAVE_UP CLOSED",
                "points TakeBackFailed GAVE_UP STUCK",
                "wrap Unwrapped GAVE_UP CLOSED")
            .map(
                event ->
                    "{'id': 'A/%1$s/1', 'step': '%s', 'type': '%s', 'signal': '%s', 'standing': '%s', 'time': '2027-01-01T00:00:00Z'}"
                        .formatted((Object[]) event.split(" ", -1)))
            .collect(Collectors.joining(",", "[", "]"));
    StringWriter text = new StringWriter();

    new Timeline(order, List.of(json(events, EventView[].class))).print(new PrintWriter(text));

    assertThat(text.toString().lines().map(line -> line.strip().replaceAll(" +", " ")))
        .containsExactly(
            "A FAILED 500 JPY MUG × 1",
            "0 ms ✓ wrap Wrapped",
            "0 ms ✓ points Awarded",
            "0 ms ✗ shipping ShippingFailed The carrier refused the order.",
            "0 ms ! points TakeBackFailed needs attention",
            "0 ms ↩ wrap Unwrapped",
            "Now points: needs attention (spent)");
  }

  @Test
  void aDisputeAShortageAndAStuckPartEachSayWhatToDo() {
    OrderView order =
        json(
            """
                {'status': 'COMPLETED', 'steps': [], 'attention': [
                 {'step': 'payment', 'standing': 'STUCK', 'trouble': 'disputed', 'part': 'provider'},
                 {'step': 'inventory', 'standing': 'STUCK', 'trouble': 'short_on_shelf'},
                 {'step': 'payment', 'standing': 'STUCK', 'trouble': 'refunded_by_hand', 'part': 'r1'}]}""",
            OrderView.class);

    assertThat(OrderText.summary(order))
        .isEqualTo(
            "payment: the buyer disputes the payment; inventory: short on the shelf;"
                + " payment for r1: perhaps refunded by hand already");
    assertThat(order.stuck())
        .extracting(OrderText::advice)
        .satisfiesExactly(
            dispute -> assertThat(dispute).contains("Answer the dispute").doesNotContain("settle"),
            shortage -> assertThat(shortage).contains("stock set", "cancel-lines"),
            refund -> assertThat(refund).contains("settle --part r1", "retry --part r1"));
  }

  private static <T> T json(String text, Class<T> type) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8), type);
  }
}
