package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.OPERATOR;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.console.ConsoleService;
import dev.roundtrip.runtime.serve.Server;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The person who is woken at night. */
class OnCallTest {
  @BeforeAll
  static void stockUp() {
    Person.needsABrowser();
    SHOP.setStock("NIGHT", 100);
  }

  @AfterEach
  void mend() {
    SHOP.faults("{}");
    SHOP.post("/steps/payment/resume", Map.of()).ok();
  }

  @Test
  void learnsThatPaymentsHangPausesThemAndSeesTheOrderThrough() {
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person.sees("#step-payment", "Healthy").sees("#step-gift-wrap", "Healthy");

      SHOP.faults("{'charge': {'mode': 'hang'}, 'lookup': {'mode': 'hang'}}");
      SHOP.post("/orders", Shop.order("HANGS", "NIGHT", 2)).ok();
      person
          .sees("#alerts", "The payment provider is not answering properly")
          .sees("#alerts", "no answer in time")
          .sees("#waiting", "¥5,000")
          .sees(".tiles a[href*='?id=']", "HANGS")
          .sees("#lag", "Inventory")
          .sees("#lag", "Keeping up");
      person.presses("Pause Payment").sees("#alerts", "Payment is paused, by on-call");

      person
          .follows("Take a look")
          .follows("HANGS")
          .sees("#why", "it is waiting for the payment")
          .sees("#deadline", "Payment:");

      person.follows("Sandbox").presses("Mend everything").sees("Every provider works again");
      person.follows("Overview").presses("Resume Payment").sees("Payment has resumed");
      person
          .follows("Orders")
          .types("Order id", "HAN")
          .presses("Search")
          .follows("HANGS")
          .sees("#status", "Completed");
      person.follows("Dispatch…");
      person.presses("Yes, dispatch it").sees("#status", "Dispatched");
    }
    assertThat(SHOP.ledger("charges", "HANGS")).hasSize(1);
  }

  @Test
  void cancelsAnOrderAndSeesEveryLaneUnwind() {
    String paymentId = SHOP.place(Shop.order("UNWANTED", "NIGHT", 1)).get("paymentId").asText();
    try (Person person = Person.signedInAt("/console/order?id=UNWANTED", OPERATOR, "en-GB")) {
      person.sees(".lanes .out", paymentId);
      person.follows("Cancel order…");
      person.presses("Yes, cancel it").sees("#why", "It was cancelled on request. Nothing is owed");

      assertThat(person.page.locator(".lanes thead th").allInnerTexts())
          .containsExactly("Order", "Inventory", "gift-wrap", "Payment", "Shipping");
      assertThat(person.page.locator(".return strong").allInnerTexts())
          .containsExactly(
              "Cancellation asked for",
              "Label voided",
              "Refunded",
              "Undone",
              "Stock released",
              "Order cancelled");
      assertThat(person.page.locator(".return td:nth-child(3) strong").allInnerTexts())
          .containsExactly("Undone");

      person.page.getByText("Raw events").click();
      person
          .sees("#raw", "\"by\" : \"on-call\"")
          .follows("See the full records in Kafka")
          .sees("ShipmentCancelled");
    }
  }

  @Test
  void settlesOneRefusedRefundAndRetriesThePreviewedOthers() {
    SHOP.faults("{'refund': {'mode': 'refuse'}}");
    Stream.of("OWED-1", "OWED-2", "OWED-3").forEach(OnCallTest::getStuck);
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person
          .sees("#alerts", "Your help is needed with 3 orders")
          .follows("Needs attention")
          .sees(".tiles", "¥15,000");

      person
          .follows("Settle…")
          .sees("Settle: OWED-3")
          .types("Reference", "transfer-7")
          .types("Note", "Paid by bank")
          .presses("Record as settled")
          .sees("Recorded")
          .opens("/console/order?id=OWED-3");
      person.sees(".lanes", "Refund settled by hand").sees(".lanes", "transfer-7: Paid by bank");

      person
          .follows("Needs attention")
          .follows("Retry all…")
          .sees("This retries 2 orders, with refunds of ¥10,000");
      getStuck("OWED-LATER");
      SHOP.faults("{}");
      person.presses("Retry 2 orders").sees("A retry of 2 orders");
      Stream.of("OWED-1", "OWED-2")
          .forEach(id -> SHOP.awaitView(id, view -> view.get("outstanding").isEmpty()));
      assertThat(SHOP.view("OWED-LATER").get("needsAttention").asBoolean()).isTrue();

      person
          .follows("Needs attention")
          .follows("Retry…")
          .sees("The refund of ¥5,000")
          .presses("Yes, retry it")
          .sees("#notice", "¥5,000 was refunded")
          .opens("/console/order?id=OWED-LATER")
          .sees("#why", "Nothing is owed");
      person.follows("Needs attention").sees("Nothing needs attention");
    }
  }

  @Test
  void adjustsStockAndKeepsWhatWasTypedWhenItIsRefused() {
    SHOP.setStock("SHELF", 5);
    SHOP.place(Shop.order("HOLDS-THREE", "SHELF", 3));
    try (Person person = Person.signedIn(OPERATOR, "ja-JP")) {
      person
          .follows("在庫")
          .follows("SHELF の在庫を調整")
          .types("増減数", "-6")
          .types("理由", "破損")
          .presses("在庫を調整する")
          .sees("在庫数がマイナスになる");
      assertThat(person.field("理由").inputValue()).isEqualTo("破損");

      person.types("増減数", "－２").presses("在庫を調整する").sees("SHELF の実在庫は3になりました").sees("売り切れ");
    }
    assertThat(SHOP.available("SHELF")).isZero();
  }

  @Test
  void addsAPastedSkuOnceToTheChosenWarehouseAndReadsItsHistory() {
    SHOP.put("/stock/PASTED?warehouse=nara", Map.of("onHand", 100)).ok();
    try (Person packer = Person.signedIn(ConsoleShop.WAREHOUSE, "en-GB")) {
      packer.follows("Stock").follows("Warehouse: nara").follows("Add a SKU");
      packer.types("SKU", "PASTED\u00a0 ").types("Units on hand", "50").presses("Add the SKU");
      packer.sees("already has PASTED").presses("Record the count").sees("PASTED now has 50");
      packer.follows("Add a SKU").types("SKU", " PASTED-2 ").types("Units on hand", "7");
      packer.presses("Add the SKU").sees("PASTED-2 now has 7");
      assertThat(SHOP.get("/stock?warehouse=nara").ok().findValuesAsText("sku"))
          .containsExactly("PASTED", "PASTED-2");
      assertThat(SHOP.get("/stock/PASTED").status()).isEqualTo(404);

      packer.opens("/console/stock?warehouse=nara").follows("PASTED").sees("h1", "History");
      assertThat(packer.page.locator("#history tbody tr").allInnerTexts())
          .satisfiesExactly(
              row -> assertThat(row).contains("Count", "-50", "packer"),
              row -> assertThat(row).contains("Count", "+100", "on-call"));
    }
  }

  @Test
  void countsAShelfThatChangesMeanwhileAndIsShort() {
    SHOP.setStock("COUNTED", 5);
    SHOP.place(Shop.order("LEFT-SHORT", "COUNTED", 3));
    try (Person packer = Person.signedIn(ConsoleShop.WAREHOUSE, "en-GB")) {
      packer.follows("Stock").follows("Count COUNTED").types("Units counted", "2");
      SHOP.setStock("COUNTED", 4);
      packer.presses("Record the count").sees("The stock changed while you counted");
      assertThat(SHOP.stock("COUNTED").get("onHand").asLong()).isEqualTo(4);
      packer.presses("Record the count").sees("tbody", "1 short of what orders hold");
      packer.opens("/console/order?id=LEFT-SHORT").sees("#attention", "The shelf has less");
    } finally {
      SHOP.setStock("COUNTED", 5);
      SHOP.awaitView("LEFT-SHORT", view -> !view.get("needsAttention").asBoolean());
    }
  }

  @Test
  void breaksTheCarrierWatchesASampleUnwindAndAuditsIt() throws IOException {
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person.follows("Sandbox").page.locator("#fault-label [value=refuse]").click();
      person
          .sees("#fault-label [aria-pressed=true]", "Refuse")
          .presses("An ordinary order")
          .sees("Placed 1 order");
      person
          .sees("#latest tbody tr:first-child", "Failed")
          .sees("#latest tbody tr:first-child", "The carrier refused the order");

      person
          .follows("Audit")
          .types("First day", "2026-02-01")
          .types("Last day", "2026-01-01")
          .presses("Run the audit")
          .sees("must not be before the first");
      person.types("Last day", "").presses("Run the audit").sees("The books balance");
      assertThat(person.downloads("Report")).contains("SAMPLE-");
      person.follows("Topics").follows("roundtrip.shipments").sees("ShippingFailed");
    }
  }

  @Test
  void disregardsAJunkRecordInJapaneseWhileAColleagueKeepsTheirReport() throws Exception {
    String junk;
    Settings settings =
        ConsoleShop.SETTINGS.with("kafka.bootstrap.servers", ConsoleShop.DEV.kafka());
    try (var writer = new Kafka(settings).writer()) {
      junk =
          writer
              .send(new ProducerRecord<>("roundtrip.orders", "JUNK", new byte[] {7}))
              .get()
              .toString();
    }
    try (Person auditor = Person.signedIn(ConsoleShop.AUDITOR, "ja-JP");
        Person operator = Person.signedIn(OPERATOR, "ja-JP")) {
      auditor.opens("/console/audit").presses("監査を実行する");
      operator.opens("/console/audit").presses("監査を実行する").sees(junk).sees("このレコードは読み取れません");
      operator.page.getByText("対象外にする…").click();
      operator.presses("対象外にして再監査する").sees(junk + " の読み取れないレコードは対象外です（on-call");
      assertThat(operator.page.locator("#result .alert").innerText()).doesNotContain("欠落があります");

      auditor.opens("/console/audit").sees("#result .alert", "記録に欠落があります");
      assertThat(auditor.page.getByText("対象外にする…").count()).isZero();
      assertThat(auditor.downloads("報告書")).contains("監査報告書", junk, "このレコードは読み取れません");
      for (String path :
          List.of("/console/audit", "/console/dead-letters", "/console/stock/count?sku=NONE")) {
        assertThat(operator.opens(path).page.locator("main").textContent())
            .as(path)
            .doesNotContainPattern("[A-Za-z]+ [a-z]+ [a-z]+");
      }
    }
  }

  @Test
  void usesTheRestWhileOneServiceIsDown() {
    SHOP.place(Shop.order("MEANWHILE", "NIGHT", 1));
    try (Server console = consoleWithout("inventory");
        Person person =
            new Person("http://" + console.host().address(), "en-GB").signIn(OPERATOR)) {
      person
          .sees("#alerts", "The inventory service is not answering")
          .sees("#step-payment", "Healthy")
          .sees("#step-gift-wrap", "services.gift-wrap");
      assertThat(person.page.locator(".rail nav").innerText()).doesNotContain("Sandbox");
      person
          .follows("Stock")
          .sees("The inventory service is not answering")
          .follows("日本語")
          .sees("在庫サービスが応答していません");
      person.follows("注文").follows("MEANWHILE").sees("#why", "出荷できる状態です");
    }
  }

  @Test
  void isToldThatSettlingAVoidRefundsTheCard() {
    SHOP.place(Shop.order("VOID-STUCK", "NIGHT", 1));
    SHOP.faults("{'void': {'mode': 'refuse'}}");
    try (Person person = Person.signedInAt("/console/order?id=VOID-STUCK", OPERATOR, "en-GB")) {
      person.follows("Cancel order…");
      person.presses("Yes, cancel it").follows("Settle…");
      person.sees("#consequence", "Roundtrip then refunds ¥5,000 to the buyer, so do not pay");
      assertThat(refunded("VOID-STUCK")).isZero();

      person.types("Reference", "ticket-1").presses("Record as settled");
      person.sees("#notice", "¥5,000 was refunded").sees("#notice", "back in stock");
      assertThat(refunded("VOID-STUCK")).isEqualTo(5000);
    }
  }

  @Test
  void isToldThatACancellationCameTooLate() {
    String shipment = SHOP.place(Shop.order("TOO-LATE", "NIGHT", 1)).get("shipmentId").asText();
    SHOP.faults("{'scans': {'mode': 'down'}}");
    SHOP.post("/sandbox/labels/" + shipment + "/scan", "").ok();
    try (Person person = Person.signedInAt("/console/order?id=TOO-LATE", OPERATOR, "en-GB")) {
      person.follows("Cancel order…").presses("Yes, cancel it");
      person.sees("#notice .bad", "Not cancelled").sees("#why", "nothing was refunded");
    }
    assertThat(refunded("TOO-LATE")).isZero();
    SHOP.faults("{}");
    Shop.eventually().until(() -> !SHOP.get("/status/steps/shipping").ok().hasNonNull("trouble"));
  }

  @Test
  void followsARefundThatIsRefusedAgainAndThenPaid() {
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person.follows("Needs attention");
      SHOP.faults("{'refund': {'mode': 'refuse'}}");
      getStuck("REFUSED-TWICE");
      JsonNode owedSince = SHOP.view("REFUSED-TWICE").at("/attention/0/since");
      person.sees("REFUSED-TWICE").follows("Retry…").presses("Yes, retry it");
      person.sees("#notice .warn", "needs a person");
      assertThat(SHOP.view("REFUSED-TWICE").at("/attention/0/since")).isEqualTo(owedSince);
      assertThat(refunded("REFUSED-TWICE")).isZero();

      SHOP.faults("{}");
      SHOP.post("/orders/REFUSED-TWICE/retry", "").ok();
      person.sees("#notice .good", "¥5,000 was refunded").sees("Nothing needs attention");
      assertThat(refunded("REFUSED-TWICE")).isEqualTo(5000);
    }
  }

  @Test
  void seesEachRefundOfAnOrderWithItsOwnIdAndAmount() {
    ObjectNode order = Shop.unshippable(Shop.order("FAILS-LATER", "NIGHT", 1));
    SHOP.place(order.put("paymentMethod", "pm_card_refundFail"));
    letRefundFail("FAILS-LATER");
    SHOP.waiting().post("/orders/FAILS-LATER/retry", "").ok();

    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person.opens("/console/order?id=FAILS-LATER");
      Locator refunds = person.page.locator(".event:has(strong:text-is('Refunded'))");
      assertThat(refunds.locator("code").allInnerTexts())
          .containsExactlyInAnyOrderElementsOf(
              SHOP.ledger("refunds", "FAILS-LATER").stream()
                  .map(refund -> refund.get("id").asText())
                  .toList());
      assertThat(refunds.locator(".sum").allInnerTexts()).containsExactly("¥5,000", "¥5,000");
    } finally {
      letRefundFail("FAILS-LATER");
      SHOP.waiting()
          .post("/orders/FAILS-LATER/settle", Map.of("step", "payment", "reference", "bank-9"))
          .ok();
    }
  }

  @Test
  void seesWhatIsInDoubtBeforeTheDeadlineAndWhenThisOutageBegan() {
    String silence = "{'charge': {'mode': 'loseAnswer'}, 'lookup': {'mode': 'hang'}}";
    SHOP.faults(silence);
    SHOP.post("/orders", Shop.order("SILENT-1", "NIGHT", 1)).ok();
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person.sees("#alerts", "¥5,000 may have been charged").sees("In doubt: ¥5,000");
      // This one waits for payment too, but nobody has been asked for its money.
      SHOP.post("/steps/payment/pause", Map.of()).ok();
      SHOP.post("/orders", Shop.order("NOT-ASKED", "NIGHT", 1)).ok();
      SHOP.awaitView("NOT-ASKED", view -> view.path("waitingOn").asText().equals("payment"));
      person.follows("In doubt: ¥5,000").sees("h1", "may have been charged");
      assertThat(person.page.locator("td.name").allInnerTexts()).containsExactly("SILENT-1");
      SHOP.post("/steps/payment/resume", Map.of()).ok();
    }
    assertThat(SHOP.ledger("charges", "SILENT-1")).hasSize(1);
    SHOP.faults("{}");
    for (String id : List.of("SILENT-1", "NOT-ASKED")) {
      SHOP.awaitView(id, view -> view.get("status").asText().equals("COMPLETED"));
    }

    Instant again = SteadyClock.now().truncatedTo(ChronoUnit.MILLIS);
    SHOP.faults(silence);
    SHOP.post("/orders", Shop.order("SILENT-2", "NIGHT", 1)).ok();
    JsonNode payment =
        Shop.eventually()
            .until(() -> SHOP.get("/status/steps/payment").ok(), it -> it.hasNonNull("trouble"));
    SHOP.faults("{}");
    SHOP.awaitView("SILENT-2", view -> view.get("status").asText().equals("COMPLETED"));
    assertThat(Instant.parse(payment.get("troubleSince").asText())).isAfterOrEqualTo(again);
  }

  @Test
  void readsTheTopicsPageByPageWithoutTheOrderService() {
    SHOP.setStock("PAGED", 1);
    SHOP.place(Shop.order("OLDEST", "PAGED", 1));
    SHOP.waiting()
        .placeAll(IntStream.range(0, 26).mapToObj(at -> Shop.order("PAGED-" + at, "PAGED", 1)));
    try (Server console = consoleWithout("order");
        Person person =
            new Person("http://" + console.host().address(), "en-GB").signIn(OPERATOR)) {
      person.opens("/console/topics").types("Find by order id", "OLDEST").presses("Show");
      person.sees("ShipmentArranged").opens("/console/topics").follows("roundtrip.orders");
      List<String> newest = person.page.locator(".record summary").allInnerTexts();
      person.follows("Next page").sees("OLDEST");
      assertThat(person.page.locator(".record summary").allInnerTexts())
          .doesNotContainAnyElementsOf(newest);
    }
  }

  /** Another console, which looks for that service where nothing listens. */
  private static Server consoleWithout(String service) {
    Settings settings =
        ConsoleShop.SETTINGS
            .with("url", SHOP.url())
            .with("services." + service, "http://127.0.0.1:" + EmbeddedBroker.freePort(0))
            .with("kafka.bootstrap.servers", ConsoleShop.DEV.kafka())
            .with("state.dir", Folders.next().toString());
    Server console = Server.start(settings, 0, List.of(ConsoleService::new));
    console.host().ready().join();
    return console;
  }

  private static long refunded(String orderId) {
    return SHOP.ledger("refunds", orderId).stream()
        .filter(refund -> refund.get("status").asText().equals("succeeded"))
        .mapToLong(refund -> refund.get("amount").asLong())
        .sum();
  }

  /** The sandbox fails it after 3 s by its own clock. */
  private static void letRefundFail(String orderId) {
    SHOP.post("/sandbox/clock", Map.of("advance", "3s")).ok();
    SHOP.awaitView(orderId, view -> view.get("needsAttention").asBoolean());
  }

  private static void getStuck(String orderId) {
    SHOP.place(Shop.unshippable(Shop.order(orderId, "NIGHT", 1)));
    SHOP.awaitView(orderId, view -> view.get("needsAttention").asBoolean());
  }
}
