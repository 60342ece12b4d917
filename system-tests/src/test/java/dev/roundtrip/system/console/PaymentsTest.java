package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.OPERATOR;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static dev.roundtrip.system.console.ConsoleShop.SUPPORT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.system.Shop;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The people who look after orders that are not simply charged at checkout. */
class PaymentsTest {
  @BeforeAll
  static void stockUp() {
    Person.needsABrowser();
    SHOP.setStock("PAYS", 10);
  }

  @Test
  void supportRecordsATransferAndCancelsItAndAnOperatorRepaysIt() {
    ObjectNode order = Shop.order("WIRED", "PAYS", 1);
    order.remove("paymentMethod");
    order.putObject("payment").put("mode", "transfer");
    SHOP.waiting().post("/orders", order).ok();

    try (Person support = Person.signedIn(SUPPORT, "en-GB")) {
      assertThat(support.page.locator(".rail nav a").allInnerTexts()).containsExactly("Orders");
      support.follows("Awaiting payment").follows("WIRED").sees("#why", "waiting for its buyer");
      support.follows("Record payment…");
      support
          .types("Reference", "bank-1")
          .presses("Yes, it is paid")
          .sees("#status", "Completed")
          .sees("#money", "Charged");
      assertThat(support.page.getByText("Dispatch…").count()).isZero();
      support.follows("Cancel order…");
      support.sees("#cancel", "a person has to pay ¥5,000 back").presses("Yes, cancel it");
    }
    SHOP.awaitView("WIRED", view -> view.get("needsAttention").asBoolean());
    try (Person operator = Person.signedInAt("/console/order?id=WIRED", OPERATOR, "en-GB")) {
      operator.sees("#why", "a person has to refund it");
      assertThat(operator.page.getByText("Retry…").count()).isZero();
      operator
          .follows("Settle…")
          .sees("Recording that here moves no money")
          .types("Reference", "bank-2")
          .presses("Record as settled")
          .sees("#money", "Refunded");
    }
  }

  @Test
  void supportFindsAnOrderByWhateverTheCustomerReadsOut() {
    String orderId = "ORD-2027-048213";
    SHOP.setStock("SOUGHT", 10);
    JsonNode view = SHOP.place(Shop.order(orderId, "SOUGHT", 1).put("customer", "cus_Caller"));
    SHOP.place(Shop.order("ORD-2027-048214", "SOUGHT", 1).put("warehouse", "sapporo"));
    String charge = SHOP.ledger("charges", orderId).get(0).get("id").asText();
    String inGroups = view.get("trackingCode").asText().replaceAll("(.{4})", "$1 ");
    LocalDate day =
        LocalDate.ofInstant(Instant.parse(view.get("placedAt").asText()), ZoneId.of("Asia/Tokyo"));

    try (Person support = Person.signedIn(SUPPORT, "en-GB")) {
      support.sees("#days", "Asia/Tokyo");
      for (String pasted : List.of("\u200e＃０４８ ２１３ ", " cus_Caller\u200b", charge, inGroups)) {
        support.types("Order id", pasted);
        assertThat(foundBy(support)).as(pasted).containsExactly(orderId);
      }
      support.types("Order id", "ord-2027");
      assertThat(foundBy(support)).containsExactly("ORD-2027-048214", orderId);
      support.types("Warehouse", "main").types("First day", day.toString());
      assertThat(foundBy(support.types("Last day", day.toString()))).containsExactly(orderId);
      support.types("First day", "").types("Last day", day.minusDays(1).toString());
      assertThat(foundBy(support)).isEmpty();
    }
  }

  @Test
  void aPackerFindsStockByItsProductsName() {
    SHOP.setStock("Z-77", 3);
    SHOP.put("/products/kyusu", Map.of("title", "常滑焼 ティーポット", "sku", "Z-77")).ok();
    SHOP.put("/products/unstocked", Map.of("title", "ティーポット")).ok();

    try (Person packer = Person.signedIn(ConsoleShop.WAREHOUSE, "en-GB")) {
      packer.follows("Stock").types("Name", "ﾃｨｰﾎﾟｯﾄ").presses("Search");
      packer.sees("table", "常滑焼 ティーポット");
      assertThat(packer.page.locator("td.name").allInnerTexts())
          .singleElement()
          .asString()
          .startsWith("Z-77");
    }
  }

  /** The order has ended by then, and only its undo still waits for the provider. */
  @Test
  void eachCountOnTheOverviewLeadsToTheOrdersThatItCounts() {
    SHOP.setStock("TALLIED", 3);
    SHOP.place(Shop.order("UNTROUBLED", "TALLIED", 1));
    SHOP.faults("{'refund': {'mode': 'hang'}}");
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      SHOP.place(Shop.unshippable(Shop.order("HELD-UP", "TALLIED", 1)));

      for (String link :
          List.of(
              ".alert:has-text('This holds up 1 order.') a",
              "#waiting tr:has-text('Payment'):has-text('Undoing') a",
              "#step-payment .facts a")) {
        person.opens("/").page.locator(link).click();
        person.sees("#found", "Waiting on Payment");
        assertThat(person.page.locator("#found td.name").allInnerTexts())
            .containsExactly("HELD-UP");
      }
      person.opens("/").page.locator(".tile:has-text('Owed to customers') .figure a").click();
      person.sees("#found", "HELD-UP");
      assertThat(person.page.locator("#found").innerText()).doesNotContain("UNTROUBLED");
    } finally {
      SHOP.faults("{}");
    }
    SHOP.awaitView("HELD-UP", view -> view.get("outstanding").isEmpty());
  }

  private static List<String> foundBy(Person person) {
    String before = person.page.url();
    person.presses("Search").page.waitForURL(url -> !url.equals(before));
    return person.page.locator("#found td.name").allInnerTexts();
  }

  @Test
  void aSampleBuyerIsAwaitedAndPaysOnTheSandboxsPage() {
    try (Person person = Person.signedIn(OPERATOR, "en-GB")) {
      person
          .follows("Sandbox")
          .presses("A buyer who pays online")
          .sees("#status", "Awaiting payment");
      String orderPage = person.page.url();
      person.follows("Overview").sees("#unpaid", "¥2,400");
      person.opens(orderPage).follows("Check payment…");
      person.presses("Check now").sees("it has reported no payment").follows("Pay as the buyer");
      person.page.locator("#pay").click();
      person.sees("#status", "Completed").sees("#money", "Charged");
      assertThat(person.page.url()).isEqualTo(orderPage);
    }
  }

  @Test
  void cancellingAnAuthorisedOrderPromisesNoRefundAndMakesNone() {
    ObjectNode order = Shop.order("SECURED", "PAYS", 1);
    order.putObject("payment").put("capture", "dispatch");
    SHOP.place(order);

    try (Person person = Person.signedInAt("/console/order?id=SECURED", OPERATOR, "ja-JP")) {
      person.sees("#money", "与信済み").follows("出荷する…").sees("#dispatch", "売上を確定").follows("注文を見る");
      person.follows("注文をキャンセル…");
      person
          .sees("#cancel", "請求前のため返金はなく")
          .presses("キャンセルを確定する")
          .sees(".lanes", "決済を中止")
          .sees(".lanes", "与信を解放");
    }
    assertThat(SHOP.ledger("refunds", "SECURED")).isEmpty();
  }
}
