package dev.roundtrip.console.orders;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.base.Json;
import dev.roundtrip.console.words.Words;
import java.time.ZoneId;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What is offered and promised for an order of 5,000 yen. */
class ActionWordingTest {
  private static final Words ENGLISH = new Words("en", ZoneId.of("UTC"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "CANCEL|'charged': 5000|3800||any charge of ¥3,800 is refunded",
        "CANCEL|'charged': 5000|3800|'1'|any charge of ¥5,000 is refunded",
        "CANCEL|'authorised': 3800|3800||the authorisation of ¥3,800 is released",
        "CANCEL|'charged': 5000, 'refunded': 5000|0||Nothing is left to refund",
        "DISPATCH|'authorised': 3800|3800||charged the authorised ¥3,800",
        "DISPATCH|'charged': 5000|3800||No money moves"
      })
  void quotesWhatIsLeftBesideAChangeOf1200(
      OrderAction action, String money, long refundable, String waitsFor, String sentence)
      throws Exception {
    OrderView order =
        order(
            "'money': {%s}, 'refundable': %d, 'changes': [{'id': 'r', 'amount': 1200, 'waitsFor': [%s]}]"
                .formatted(money, refundable, Objects.toString(waitsFor, "")));
    assertThat(wording(new Offer(action, order, ""))).contains(sentence);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "payment|r|refunded_by_hand|¥1,200 is refunded, on top|all of its ¥1,200",
        "payment|r|overdue|The refund of ¥1,200 is tried again|may still go through",
        "payment|r|undo_by_hand||pay ¥1,200 back yourself",
        "payment|provider|disputed||",
        "payment|provider|dispute_lost||the disputed ¥2,000",
        "payment|provider|surplus||Pay ¥1,800 to the buyer",
        "inventory|r|short_on_shelf||"
      })
  void offersOnlyTheRemediesThatWork(
      String step, String part, String trouble, String retry, String settle) throws Exception {
    OrderView order =
        order(
            """
            'money': {'charged': 5000, 'disputed': 2000}, 'refundable': 1800,
            'changes': [{'id': 'r', 'kind': 'REFUND', 'amount': 1200, 'status': 'STUCK'}],
            'attention': [{'step': '%s', 'part': '%s', 'standing': 'STUCK', 'trouble': '%s'}]
            """
                .formatted(step, part, trouble));
    assertOffered(new Offer(OrderAction.RETRY, order, step + "/" + part), retry);
    assertOffered(new Offer(OrderAction.SETTLE, order, step + "/" + part), settle);
    assertThat(AttentionPages.retriedInBulk(order)).isEqualTo(trouble.equals("overdue"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a|'charged': 5000|Roundtrip then refunds ¥1,200 to the buyer, so do not pay",
        "a|'authorised': 5000|the authorised ¥1,200 is given up",
        "b|'charged': 5000|No money or stock waits for this"
      })
  void saysWhichRefundWaitsForAStuckVoid(String parcel, String money, String sentence)
      throws Exception {
    OrderView order =
        order(
            """
            'money': {%s},
            'changes': [{'id': 'c', 'kind': 'CANCELLATION', 'amount': 1200, 'waitsFor': ['a']}],
            'attention': [{'step': 'shipping', 'part': '%s', 'standing': 'STUCK'}]
            """
                .formatted(money, parcel));

    assertOffered(new Offer(OrderAction.RETRY, order, "shipping/" + parcel), sentence);
    assertOffered(new Offer(OrderAction.SETTLE, order, "shipping/" + parcel), sentence);
  }

  @Test
  void aSettledDoubtPromisesNoRefundAndCannotBeSettledAgain() throws Exception {
    OrderView order =
        order(
            "'attention': [{'step': 'payment', 'standing': 'STUCK', 'trouble': 'still_in_doubt', 'settled': true}]");

    assertThat(Explanation.outstanding(ENGLISH, order.stuck().get(0))).contains("starts no refund");
    assertThat(Amounts.atStake(order, order.stuck().get(0))).isZero();
    assertOffered(new Offer(OrderAction.SETTLE, order, "payment/"), null);
  }

  @Test
  void onlyWhatHasLeftAndIsNotComingBackCanBeReturned() throws Exception {
    OrderView order =
        order(
            """
            'parcels': [
              {'id': 'a', 'warehouse': 'main', 'status': 'DELIVERED', 'lines': [{'sku': 'MUG', 'quantity': 3}]},
              {'id': 'b', 'warehouse': 'osaka', 'status': 'READY', 'lines': [{'sku': 'POT', 'quantity': 1}]}],
            'changes': [
              {'id': 'r', 'kind': 'RETURN', 'status': 'ANNOUNCED', 'lines': [{'sku': 'MUG', 'quantity': 1}]},
              {'id': 's', 'kind': 'RETURN', 'status': 'CANCELLED', 'lines': [{'sku': 'MUG', 'quantity': 2}]}]
            """);
    assertThat(new Offer(OrderAction.RETURN, order, "").units())
        .containsExactly(new Units("MUG", 2, "main"));
    assertThat(new Offer(OrderAction.CANCEL_LINES, order, "").units())
        .containsExactly(new Units("POT", 1, "osaka"));
    assertThat(new Offer(OrderAction.CANCEL, order, "").possible()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void everyActionHasItsWords(OrderAction action) {
    String key = "order." + action.key();
    assertThat(new String[] {key, key + ".help", key + ".yes", key + ".done"})
        .allMatch(ENGLISH::has);
    assertThat(ENGLISH.has(key + ".units")).isEqualTo(action.asks(OrderAction.Field.UNITS));
  }

  private static void assertOffered(Offer offer, String sentence) {
    assertThat(offer.possible()).isEqualTo(sentence != null);
    if (sentence != null) {
      assertThat(wording(offer)).contains(sentence);
    }
  }

  private static String wording(Offer offer) {
    return ActionWording.of(ENGLISH, offer, offer.amount().orElseThrow());
  }

  private static OrderView order(String fields) throws JsonProcessingException {
    String json =
        """
        {'orderId': 'ORD-9', 'status': 'COMPLETED', 'amount': 5000, 'currency': 'JPY',
         'warehouse': 'main', 'steps': [],
         'lines': [{'sku': 'MUG', 'quantity': 3}, {'sku': 'POT', 'quantity': 1, 'warehouse': 'osaka'}], %s}
        """;
    return Json.MAPPER.readValue(json.formatted(fields).replace('\'', '"'), OrderView.class);
  }
}
