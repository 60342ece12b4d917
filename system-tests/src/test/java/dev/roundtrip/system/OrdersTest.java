package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.each;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders through all four services, on a real broker. */
class OrdersTest {
  @AfterEach
  void clearFaults() {
    SHOP.faults("{}");
  }

  @Test
  void anOrderIsReservedChargedAndShipped() {
    SHOP.setStock("ITEM-A", 10);

    JsonNode view = SHOP.place(order("ORD-001", "ITEM-A", 2));

    assertThat(view.get("status").asText()).isEqualTo("COMPLETED");
    assertThat(view.get("reservationId").asText()).startsWith("res_");
    assertThat(view.get("outstanding")).isEmpty();
    assertThat(SHOP.ledger("charges", "ORD-001"))
        .singleElement()
        .satisfies(
            charge -> {
              assertThat(charge.get("id")).isEqualTo(view.get("paymentId"));
              assertThat(charge.get("amount").asLong()).isEqualTo(5000);
            });
    assertThat(SHOP.ledger("labels", "ORD-001"))
        .extracting(label -> label.get("id"))
        .containsExactly(view.get("shipmentId"));
    assertThat(SHOP.eventTypes("ORD-001"))
        .containsExactly(
            "OrderPlaced",
            "Reserved",
            "ChargeStarted",
            "Charged",
            "ShipmentStarted",
            "ShipmentArranged",
            "Confirmed",
            "OrderCompleted");
    assertThat(SHOP.stock("ITEM-A").toString())
        .contains("\"onHand\":10,\"available\":8,\"confirming\":0,\"confirmed\":2");
  }

  @Test
  void aDeclinedCardReturnsTheStockAndShippingIsNeverCalled() {
    SHOP.setStock("ITEM-B", 10);

    JsonNode view =
        SHOP.place(
            order("ORD-002", "ITEM-B", 1)
                .put("amount", 3000)
                .put("paymentMethod", Shop.DECLINED_CARD));

    assertThat(Stream.of("status", "failedStep", "reason").map(field -> view.get(field).asText()))
        .containsExactly("FAILED", "payment", "DECLINED");
    assertThat(SHOP.available("ITEM-B")).isEqualTo(10);
    assertThat(SHOP.eventTypes("ORD-002"))
        .containsExactly(
            "OrderPlaced", "Reserved", "ChargeStarted", "PaymentFailed", "Released", "OrderFailed");
    assertThat(SHOP.ledger("charges", "ORD-002")).isEmpty();
  }

  @Test
  void aRefusedLabelUnwindsLastFirst() {
    SHOP.setStock("ITEM-C", 10);

    JsonNode view = SHOP.place(unshippable(order("ORD-003", "ITEM-C", 1)));

    assertThat(view.get("failedStep").asText()).isEqualTo("shipping");
    assertThat(SHOP.eventTypes("ORD-003"))
        .endsWith("ShippingFailed", "Refunded", "Released", "OrderFailed");
    assertThat(SHOP.ledger("refunds", "ORD-003"))
        .extracting(refund -> refund.get("id"))
        .containsExactly(view.get("refundId"));
    assertThat(SHOP.available("ITEM-C")).isEqualTo(10);
  }

  @Test
  void twoHundredOrdersForFiftyUnitsSellFifty() {
    SHOP.setStock("SCARCE", 50);

    List<JsonNode> views = placeAtOnce(200, "rush-", "SCARCE");

    List<JsonNode> completed =
        views.stream()
            .filter(view -> view.get("status").asText().equals("COMPLETED"))
            .map(view -> view.get("orderId"))
            .toList();
    assertThat(completed).hasSize(50);
    assertThat(views)
        .filteredOn(view -> view.path("reason").asText().equals("OUT_OF_STOCK"))
        .hasSize(150);
    assertThat(SHOP.ledger("charges", "rush-"))
        .extracting(charge -> charge.get("orderId"))
        .containsExactlyInAnyOrderElementsOf(completed);
    assertThat(SHOP.available("SCARCE")).isZero();
  }

  @Test
  void anOrderShortOfOneLineHoldsNone() {
    SHOP.setStock("PLENTY", 10);
    SHOP.setStock("SHORT", 3);
    ObjectNode order = order("short-1", "PLENTY", 1);
    order.withArray("lines").addObject().put("sku", "SHORT").put("quantity", 2);
    order.withArray("lines").addObject().put("sku", "SHORT").put("quantity", 2);

    assertThat(SHOP.place(order).get("message").asText())
        .isEqualTo("There is not enough of SHORT.");
    assertThat(SHOP.available("PLENTY")).isEqualTo(10);
  }

  @Test
  void theSameOrderAgainChangesNothingAndOtherContentIsRefused() {
    SHOP.setStock("REPEAT", 10);

    SHOP.placeAll(Stream.generate(() -> order("repeat-1", "REPEAT", 1)).limit(20));
    Shop.Answer again = SHOP.waiting().post("/orders", order("repeat-1", "REPEAT", 1));

    assertThat(again.headers().firstValue("Idempotent-Replayed")).contains("true");
    assertThat(SHOP.post("/orders", order("repeat-1", "REPEAT", 2)).status()).isEqualTo(409);
    assertThat(SHOP.post("/orders", unshippable(order("repeat-1", "REPEAT", 1))).status())
        .isEqualTo(409);
    assertThat(SHOP.ledger("charges", "repeat-1")).hasSize(1);
    assertThat(SHOP.available("REPEAT")).isEqualTo(9);
  }

  @Test
  void aThousandOrdersWaitForSlowProvidersSideBySide() {
    SHOP.setStock("MANY", 1000);
    SHOP.faults("{'charge': {'latencyMs': 200}, 'label': {'latencyMs': 200}}");

    List<JsonNode> views = placeAtOnce(1000, "many-", "MANY");

    // One after another they would take 400 s, and time out.
    assertThat(views).extracting(view -> view.get("status").asText()).containsOnly("COMPLETED");
    assertThat(SHOP.ledger("charges", "many-")).hasSize(1000);
  }

  @Test
  void providersThatAnswerAtOnceNeverOutrunTheSavedState() {
    SHOP.setStock("QUICK", 1000);

    List<JsonNode> views = placeAtOnce(1000, "quick-", "QUICK");

    assertThat(views).extracting(view -> view.get("status").asText()).containsOnly("COMPLETED");
    assertThat(SHOP.ledger("charges", "quick-")).hasSize(1000);
  }

  @Test
  void aFreeOrderWithNothingToShipCallsNoProvider() {
    ObjectNode order =
        order("free-1", "GIFT-WRAP", 1)
            .put("amount", 0)
            .remove(List.of("paymentMethod", "shippingAddress"));
    ((ObjectNode) order.at("/lines/0")).put("goods", false);

    SHOP.place(order);

    assertThat(SHOP.eventTypes("free-1"))
        .containsExactly(
            "OrderPlaced",
            "Reserved",
            "NothingToCharge",
            "NothingToShip",
            "Confirmed",
            "OrderCompleted");
  }

  @Test
  void theLargestOrderFitsEveryTopic() {
    ObjectNode order = order("largest", "LARGE", 1);
    order.withArray("lines").removeAll();
    String sku = "L".repeat(128);
    SHOP.setStock(sku, 100_000_000_000L);
    IntStream.range(0, 10_000)
        .forEach(
            line ->
                order.withArray("lines").addObject().put("sku", sku).put("quantity", 10_000_000));

    assertThat(SHOP.place(order).get("status").asText()).isEqualTo("COMPLETED");
    assertThat(SHOP.available(sku)).isZero();
  }

  @Test
  void anIdWithAwkwardCharactersCanBeReadBack() {
    SHOP.setStock("ODD", 1);
    String orderId = "#1001 注文/a+b%?";

    SHOP.place(order(orderId, "ODD", 1));

    assertThat(
            SHOP.view(URLEncoder.encode(orderId, UTF_8).replace("+", "%20"))
                .get("orderId")
                .asText())
        .isEqualTo(orderId);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "status=COMPLETED", "prefix=paged-", "q=AGED-&warehouse=main&from=1h"})
  void pagesTogetherListEachOrderOnce(String filter) {
    SHOP.setStock("PAGED", 100);
    placeAtOnce(25, "paged-", "PAGED");

    assertThat(idsIn(pagesOf(filter, 7).stream(), ""))
        .doesNotHaveDuplicates()
        .filteredOn(id -> id.startsWith("paged-"))
        .hasSize(25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"status=FAILED", "prefix=bulky-"})
  void aPageOfLargeOrdersEndsEarlyAndTheNextGoesOn(String filter) {
    ObjectNode bulky = order("bulky", "UNKNOWN", 1);
    IntStream.range(1, 10_000).forEach(line -> bulky.withArray("lines").add(bulky.at("/lines/0")));
    SHOP.waiting()
        .placeAll(
            IntStream.range(0, 7).mapToObj(n -> bulky.deepCopy().put("orderId", "bulky-" + n)));

    List<JsonNode> pages = pagesOf(filter, 1000);

    assertThat(pages)
        .allSatisfy(page -> assertThat(idsIn(Stream.of(page), "bulky-")).hasSizeLessThan(6));
    assertThat(idsIn(pages.stream(), "bulky-")).doesNotHaveDuplicates().hasSize(7);
  }

  @ParameterizedTest
  @CsvSource({
    "q=048213, Find-2027-048213",
    "q=fIND-2027&status=FAILED, Find-2027-999",
    "prefix=Find-&status=FAILED, Find-2027-999",
    "customer=cus_finder, Find-2027-048213",
    "q=find-2027&warehouse=nowhere&from=2020-01&to=9999-12-31&zone=Asia/Tokyo, Find-2027-999",
    "q=find-2027&awaiting=dispatch&warehouse=main, Find-2027-048213",
    "q=find-2027&failedSince=1h, Find-2027-999"
  })
  void filtersApplyBeforePaging(String filter, String orderId) {
    SHOP.setStock("FOUND", 100);
    SHOP.place(order("Find-2027-048213", "FOUND", 1).put("customer", "cus_finder"));
    SHOP.place(order("Find-2027-999", "FOUND", 1).put("warehouse", "nowhere"));

    JsonNode page = SHOP.get("/orders?limit=1&" + filter).ok();

    assertThat(idsIn(Stream.of(page), "")).containsExactly(orderId);
    assertThat(page.hasNonNull("next")).isFalse();
  }

  /** Only the first few pages are held to the limit, since other tests leave many orders. */
  private static List<JsonNode> pagesOf(String filter, int firstLimit) {
    List<JsonNode> pages = new ArrayList<>();
    String after = "";
    do {
      int limit = pages.size() < 5 ? firstLimit : 1000;
      JsonNode page = SHOP.get("/orders?limit=" + limit + "&" + filter + "&after=" + after).ok();
      pages.add(page);
      after = page.path("next").asText();
    } while (!after.isEmpty());
    return pages;
  }

  private static List<String> idsIn(Stream<JsonNode> pages, String prefix) {
    return pages
        .flatMap(page -> each(page.get("orders")))
        .map(view -> view.get("orderId").asText())
        .filter(id -> id.startsWith(prefix))
        .toList();
  }

  /** Orders for one unit each, as they stand when they have ended. */
  private static List<JsonNode> placeAtOnce(int orders, String idPrefix, String sku) {
    return SHOP.waiting()
        .placeAll(IntStream.range(0, orders).mapToObj(n -> order(idPrefix + n, sku, 1)));
  }
}
