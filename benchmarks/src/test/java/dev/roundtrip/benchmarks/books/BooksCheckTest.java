package dev.roundtrip.benchmarks.books;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.benchmarks.books.Verdict.Fault;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The judge of every benchmark and chaos run must be able to fail. */
class BooksCheckTest {
  private static final String COMPLETED = "'status':'COMPLETED'," + money(0, 5000, 0);
  private static final String FAILED = "'status':'FAILED','reason':'REFUSED'";
  private static final int GOOD = 0;
  private static final int DECLINED = 7;
  private static final int UNSHIPPABLE = 17;

  private BooksCheck books = new BooksCheck(new Workload("T-", 1, 1, 1, 1, false));
  private final BitSet accepted = new BitSet();

  @Test
  void aCompletedOrderAndARefundedOneBalance() {
    shipped(GOOD);
    order(UNSHIPPABLE, FAILED + "," + money(0, 5000, 5000));
    charge(UNSHIPPABLE);
    refund(UNSHIPPABLE, "succeeded");
    books.ledger("charges", json("{'orderId':'ANOTHER-RUN-0','amount':5000}"));

    Verdict verdict = judge(5, 1);

    assertThat(verdict.examples()).isEmpty();
    assertThat(verdict.outcomes()).isEqualTo(Map.of("COMPLETED", 1, "FAILED REFUSED", 1));
  }

  @Test
  void aReasonThatOnlyRepeatsTheStatusIsLeftOut() {
    order(GOOD, "'status':'CANCELLED','reason':'CANCELLED'");

    assertThat(judge(5, 0).outcomes()).containsOnlyKeys("CANCELLED");
  }

  @Test
  void anAcceptedOrderThatIsUnknownIsLost() {
    accepted.set(GOOD);

    assertThat(judge(5, 0).faults()).containsOnlyKeys(Fault.LOST);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'status':'PENDING'",
        FAILED + ",'outstanding':['payment']",
        FAILED + ",'needsAttention':true"
      })
  void anOrderThatIsNotAtRestIsStuck(String view) {
    order(UNSHIPPABLE, view);

    assertThat(judge(5, 0).faults()).containsOnlyKeys(Fault.STUCK);
  }

  @Test
  void aSecondChargeCountsEvenIfItWasRefunded() {
    shipped(GOOD);
    charge(GOOD);
    refund(GOOD, "succeeded");

    assertThat(judge(5, 1).faults()).containsKey(Fault.CHARGED_TWICE);
  }

  @Test
  void aFailedRefundReturnsNoMoney() {
    order(UNSHIPPABLE, FAILED);
    charge(UNSHIPPABLE);
    refund(UNSHIPPABLE, "failed");

    assertThat(judge(5, 0).faults()).containsOnlyKeys(Fault.WRONG_MONEY);
  }

  @Test
  void aFailedOrderMayHaveNoLiveLabel() {
    order(UNSHIPPABLE, FAILED);
    label(UNSHIPPABLE);

    assertThat(judge(5, 0).faults()).containsOnlyKeys(Fault.WRONG_LABELS, Fault.WRONG_STOCK);
  }

  @Test
  void ordersMustEndAsTheyWereMeantTo() {
    shipped(DECLINED);
    order(GOOD, FAILED);

    assertThat(judge(5, 1).faults()).isEqualTo(Map.of(Fault.WRONG_OUTCOME, 2));
  }

  @Test
  void moreLabelsThanUnitsIsOverselling() {
    shipped(GOOD);
    shipped(GOOD + 1);

    assertThat(judge(1, 2).faults()).containsOnlyKeys(Fault.OVERSOLD);
  }

  @ParameterizedTest
  @CsvSource({
    "AUTHORISED, COMPLETED, open, 5000, true",
    "AUTHORISED, COMPLETED, open, 0, false",
    "AUTHORISED, COMPLETED, released, 0, false",
    "AUTHORISED, CANCELLED, released, 0, true",
    "AUTHORISED, CANCELLED, open, 5000, false",
    "DISPATCHED, DISPATCHED, open, 5000, false"
  })
  void onlyACompletedOrderMayRestOnAnAuthorisation(
      Purchase purchase, String status, String authorisation, long shown, boolean right) {
    int order = numberOf(purchase);
    order(order, "'status':'" + status + "'," + money(shown, 0, 0));
    books.ledger("authorisations", entry(order, "'amount':5000,'status':'" + authorisation + "'"));

    assertThat(judge(5, 0).faults().containsKey(Fault.WRONG_MONEY)).isNotEqualTo(right);
  }

  @Test
  void recordedMoneyIsSettledAndNeverReachesTheProvider() {
    int order = numberOf(Purchase.LATE_TRANSFER);
    order(order, FAILED + "," + money(0, 5000, 5000));
    assertThat(judge(5, 0).faults()).isEmpty();

    charge(order);
    assertThat(judge(5, 0).faults()).containsOnlyKeys(Fault.WRONG_MONEY);
  }

  @Test
  void anAcceptedCancellationMustWin() {
    shipped(GOOD);
    books.promised(GOOD, "CANCELLED");

    assertThat(judge(5, 1).faults()).containsOnlyKeys(Fault.WRONG_OUTCOME);
  }

  @ParameterizedTest
  @CsvSource({
    "DONE, 2500, 2, 2, 4, ",
    "WORKING, 2500, 2, 2, 4, STUCK",
    "DONE, 2800, 2, 2, 4, WRONG_MONEY",
    "DONE, 2500, 3, 2, 4, WRONG_LABELS",
    "DONE, 2500, 2, 3, 4, WRONG_STOCK",
    "DONE, 2500, 2, 2, 3, WRONG_STOCK"
  })
  void aLifeConservesMoneyAndUnits(
      String returned,
      long refunded,
      int labels,
      int dispatched,
      long onHand,
      @Nullable Fault fault) {
    int order = List.of(Purchase.values()).indexOf(Purchase.LIFE);
    books = new BooksCheck(new Workload("T-", 1, 1, 1, 1, false, order + 1));
    order(
        order,
        "'status':'DISPATCHED','parcels':[{'status':'DISPATCHED','lines':[{'quantity':%d}]}],'changes':[{'kind':'RETURN','status':'%s','label':{'status':'READY'}}],%s"
            .formatted(dispatched, returned, money(0, 5000, refunded)));
    charge(order);
    books.ledger("refunds", entry(order, "'amount':" + refunded + ",'status':'succeeded'"));
    IntStream.range(0, labels).forEach(label -> label(order));
    books.level(json("{'sku':'T-SKU-0','onHand':%d,'available':%d}".formatted(onHand, onHand)));

    assertThat(books.judge(accepted, new long[] {5}, true).faults().keySet())
        .isEqualTo(fault == null ? Set.of() : Set.of(fault));
  }

  /** Starts the books again, for a workload with every kind of purchase. */
  private int numberOf(Purchase purchase) {
    books = new BooksCheck(new Workload("T-", 1, 1, 1, 1, false, 11));
    return List.of(Purchase.values()).indexOf(purchase);
  }

  private static String money(long authorised, long charged, long refunded) {
    return "'money':{'authorised':%d,'charged':%d,'refunded':%d,'disputed':0,'due':0}"
        .formatted(authorised, charged, refunded);
  }

  private void shipped(int order) {
    order(order, COMPLETED);
    charge(order);
    label(order);
  }

  private void order(int order, String view) {
    accepted.set(order);
    books.order(entry(order, view));
  }

  private void charge(int order) {
    books.ledger("charges", entry(order, "'amount':5000"));
  }

  private void refund(int order, String status) {
    books.ledger("refunds", entry(order, "'amount':5000,'status':'" + status + "'"));
  }

  private void label(int order) {
    books.ledger("labels", entry(order, "'voided':false"));
  }

  private Verdict judge(long onHand, long confirmed) {
    books.level(
        json(
            "{'sku':'T-SKU-0','onHand':%d,'confirming':0,'confirmed':%d,'available':%d}"
                .formatted(onHand, confirmed, onHand - confirmed)));
    return books.judge(accepted, new long[] {onHand}, true);
  }

  private static JsonNode entry(int order, String fields) {
    return json("{'orderId':'T-" + order + "'," + fields + "}");
  }

  private static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8), JsonNode.class);
  }
}
