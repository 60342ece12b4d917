package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.OPERATOR;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static dev.roundtrip.system.console.ConsoleShop.SUPPORT;
import static dev.roundtrip.system.console.ConsoleShop.WAREHOUSE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Download;
import dev.roundtrip.system.Shop;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Support and a warehouse take one order through all that can follow a sale. */
class WholeLifeTest {
  private static final String ORDER_PAGE = "/console/order?id=LIFE";
  private static final String WAREHOUSE_PAGE = "/console/warehouse?warehouse=kobe";

  @BeforeAll
  static void stockUp() {
    Person.needsABrowser();
    SHOP.put("/stock/CUP?warehouse=kobe", Map.of("onHand", 10)).ok();
  }

  @Test
  void thePagesAndTheProvidersAgreeAfterAWholeLife() {
    ObjectNode order = Shop.order("LIFE", "CUP", 5).put("warehouse", "kobe");
    order.putObject("shipping").put("label", "packing");
    SHOP.place(order);
    try (Person support = Person.signedIn(SUPPORT, "en-GB");
        Person packer = Person.signedIn(WAREHOUSE, "en-GB")) {
      packer.sees("h1", "Warehouse");
      refundsOnceWithTwoClicks(support);
      packsVoidsAndPacksAgain(packer);
      changesTheOrderUnderThePacker(support, packer);
      dispatches(packer);
      takesReturns(support, packer);
      support.opens(ORDER_PAGE).sees("#charged", "¥5,000").sees("#refunded", "¥2,300");
      support.sees("#status", "Dispatched").sees(".lanes", "Back in stock");
      assertThat(
              support.page.locator(".event:has(strong:text-is('Refunded')) .sum").allInnerTexts())
          .containsExactly("¥500", "¥1,000", "¥800");
    }
    assertThat(amounts("charges")).containsExactly(5000L);
    assertThat(amounts("refunds")).containsExactlyInAnyOrder(500L, 1000L, 800L);
    // The first parcel's, and that for the old address, are void. Its last one and the return's
    // stand.
    assertThat(SHOP.ledger("labels", "LIFE"))
        .extracting(label -> label.get("voided").asBoolean())
        .containsExactlyInAnyOrder(true, true, false, false);
    assertThat(SHOP.get("/stock/CUP?warehouse=kobe").ok().get("available").asLong()).isEqualTo(7);
  }

  @Test
  void anOperatorSettlesARefusedRefundForItsOwnAmount() {
    SHOP.place(Shop.order("PART-OWED", "CUP", 1).put("warehouse", "kobe"));
    SHOP.faults("{'refund': {'mode': 'refuse'}}");
    try (Person operator = Person.signedIn(OPERATOR, "en-GB")) {
      SHOP.post("/orders/PART-OWED/refunds", Map.of("id", "chip", "amount", 700)).ok();
      SHOP.awaitView("PART-OWED", view -> view.get("needsAttention").asBoolean());
      operator
          .follows("Needs attention")
          .sees(".items", "Refund chip ¥700")
          .follows("Settle…")
          .sees("#consequence", "paid ¥700 back another way")
          .types("Reference", "bank-3")
          .presses("Record as settled")
          .sees("Recorded")
          .opens("/console/order?id=PART-OWED")
          .sees("#refunded", "¥700");
      SHOP.faults("{}");
      operator
          .follows("Cancel order…")
          .sees("#consequence", "¥4,300 is refunded")
          .presses("Yes, cancel it")
          .sees("#why", "Nothing is owed");
    } finally {
      SHOP.faults("{}");
    }
    assertThat(SHOP.ledger("refunds", "PART-OWED"))
        .filteredOn(refund -> refund.get("status").asText().equals("succeeded"))
        .extracting(refund -> refund.get("amount").asLong())
        .containsExactly(4300L);
  }

  private static void refundsOnceWithTwoClicks(Person support) {
    support.opens(ORDER_PAGE).follows("Refund…").types("Amount", "5001").presses("Continue");
    support.sees("more than is left").types("Amount", "400").presses("Continue");
    support.sees("#consequence", "¥400 is refunded").types("Amount", "500");
    support.presses("Yes, refund it").sees("#consequence", "¥500 is refunded");
    assertThat(amounts("refunds")).isEmpty();
    support
        .page
        .locator("#refund")
        .evaluate(
            "form => fetch(form.action, {method: 'POST', body: new URLSearchParams(new FormData(form))})");
    support.presses("Yes, refund it").sees("#notice", "¥500 was refunded");
    support.sees("#refunded", "¥500").follows("Cancel order…").sees("¥4,500 is refunded");
  }

  private static void packsVoidsAndPacksAgain(Person packer) {
    packer.opens(WAREHOUSE_PAGE).sees(".items", "CUP × 5").follows("Pack…").presses("Yes, pack it");
    packer.sees("The parcel was recorded").opens(ORDER_PAGE).sees("#parcels", "Ready");
    packer.follows("Void label…").presses("Yes, void it").sees("#parcels", "Voided");
    packer.follows("Pack…").types("CUP", "4").presses("Yes, pack it").sees("#parcels", "Ready");
    Download label = packer.page.waitForDownload(() -> packer.follows("Print label"));
    assertThat(label.path()).binaryContent().startsWith('%', 'P', 'D', 'F');
  }

  private static void changesTheOrderUnderThePacker(Person support, Person packer) {
    packer.opens(WAREHOUSE_PAGE).follows("Dispatch parcel…").sees(".picker", "4");
    support.opens(ORDER_PAGE).follows("Change address…");
    support.types("Name", "Moved Customer").types("Street", "2-2 Test").types("City", "Osaka");
    support.types("Postal code", "530-0001").types("Country", "jp").presses("Yes, change it");
    support.sees(".lanes", "Address changed").sees("#parcels", "Ready");
    packer.presses("Yes, dispatch it").sees("Keep the parcel").sees("has changed since you saw it");

    support.follows("Cancel items…").types("CUP", "1").types("Amount", "1,000").presses("Continue");
    support.sees("#consequence", "¥1,000 is refunded").presses("Yes, cancel these");
    support.sees("#refunded", "¥1,500");
  }

  private static void dispatches(Person packer) {
    packer.opens(WAREHOUSE_PAGE).follows("Dispatch parcel…").sees("changed after it was placed");
    packer.presses("Yes, dispatch it").sees("Nothing to pack or dispatch");
  }

  private static void takesReturns(Person support, Person packer) {
    support.opens(ORDER_PAGE).follows("Announce return…").types("CUP", "1").types("Amount", "900");
    support.presses("Continue").presses("Yes, announce it").follows("Cancel return…");
    support.sees("#consequence", "¥900").presses("Yes, cancel the return").sees("is cancelled");

    support.follows("Announce return…").types("CUP", "2").types("Amount", "2000");
    support.field("Buy a return label").check();
    support.presses("Continue").presses("Yes, announce it").sees("#changes", "Return label: Ready");
    support.follows("Receive…").sees("At most ¥3,500");

    packer
        .follows("To receive")
        .follows("Receive…")
        .sees("#consequence", "¥2,000 is refunded")
        .sees("At most ¥2,000");
    packer.types("CUP", "1").types("Amount", "800").presses("Yes, receive it");
    packer.sees("#consequence", "¥800 is refunded").presses("Yes, receive it");
    packer.sees("No return is expected").sees("#notice", "¥800 was refunded");
  }

  private static List<Long> amounts(String list) {
    return SHOP.ledger(list, "LIFE").stream().map(entry -> entry.get("amount").asLong()).toList();
  }
}
