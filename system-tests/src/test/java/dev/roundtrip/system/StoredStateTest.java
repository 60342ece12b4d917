package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Json;
import dev.roundtrip.inventory.kafka.WarehouseTotals;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.order.kafka.StatusCounts;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.step.rules.Progress;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Shops' changelogs hold these very bytes. Add a case for a new format; never change an old one.
 */
class StoredStateTest {
  private static final String ORDER =
      """
      "route":{"steps":["inventory","payment","shipping"]},"context":{"amount":5000,"currency":"JPY",\
      "warehouse":"main","placedAt":1798761600000,"holdExpiresAt":1798762500000,"references":{"paymentId":"pi_1"}}""";
  private static final String LINES =
      """
      "lines":[{"sku":"MUG","quantity":2,"goods":true}]""";
  private static final String CAUSE =
      """
      "cause":{"step":"shipping","reason":"REFUSED","code":"no_rates"}""";

  static Stream<Arguments> released() {
    return Stream.of(
        Arguments.of(
            OrderStory.class,
            """
            {"orderId":"A",%s,%s,"fingerprint":"abc","status":"FAILED",%s,"timeline":[
            ["order",2,"payment",3,1798761600001,"SettleRequested","NOTE","UNDOING","slow","payment","ops","ref: note"]],"early":[]}"""
                .formatted(LINES, ORDER, CAUSE)),
        Arguments.of(
            Progress.class,
            """
            {"orderId":"A","phase":"SETTLING","since":1798761600001,"sequence":3,"causeId":"A/order/2",%s,%s,"deadline":1798761610000,
            "undo":{"attempt":2,"lateness":"OVERDUE","refusable":true,"suspect":true,"settlement":"ref"}}"""
                .formatted(ORDER, CAUSE)),
        Arguments.of(
            Hold.class,
            """
            {"orderId":"A","phase":"CONFIRMED",%s,"sequence":2,%s}"""
                .formatted(LINES, ORDER)),
        Arguments.of(
            Level.class,
            """
            {"tracked":true,"onHand":9,"confirming":1,"confirmed":2}"""),
        Arguments.of(
            WarehouseTotals.class,
            """
            {"warehouse":"main","sequence":7,"skus":1,"onHand":9,"confirming":1,"confirmed":2}"""),
        Arguments.of(
            StatusCounts.Counts.class,
            """
            {"counts":{"PENDING":1,"FAILED":2}}"""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("released")
  void whatAReleaseStoredOpensWhole(Class<?> type, String stored) throws IOException {
    String storedAgain = Json.STORED.writeValueAsString(Json.STORED.readValue(stored, type));

    assertThat(Json.STORED.readTree(storedAgain)).isEqualTo(Json.STORED.readTree(stored));
  }
}
