package dev.roundtrip.system.console;

import static dev.roundtrip.system.SharedDev.SHOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import dev.roundtrip.examples.storefront.Storefront;
import dev.roundtrip.system.Shop;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Buyers at the example shop, in a real browser. */
class StorefrontTest {
  private static final String FLASK = "ITEM-C";
  private static final String MARKUP = "\"><img src=x id=planted>";
  private static final Map<String, String> ADDRESS =
      Map.of(
          "name", "山田 花子",
          "postalCode", "100-0001",
          "state", "東京都",
          "city", "千代田区",
          "line1", "1-1");

  /** Takes the calls that Stripe documents, and pays at the sandbox with the method typed in. */
  private static final String STRIPE_JS =
      """
      window.Stripe = (key, { locale }) => ({
        elements: ({ clientSecret }) => ({
          clientSecret,
          create: (type) => ({ mount: (where) => document.querySelector(where).innerHTML =
              `<label>${type} ${key} ${locale} <input id="method"></label>` }),
        }),
        retrievePaymentIntent: async () => ({ paymentIntent: {
          next_action: sessionStorage.status === "requires_action"
              ? { konbini_display_details: { hosted_voucher_url: "/voucher" } } : null } }),
        confirmPayment: async ({ elements: { clientSecret }, confirmParams: { return_url } }) => {
          const status = await payAtSandbox(clientSecret, document.getElementById("method").value);
          sessionStorage.status = status;
          if (status === "requires_payment_method") return { error: { message: "Your card was declined." } };
          location = `${return_url}?payment_intent_client_secret=${clientSecret}&redirect_status=${status}`;
          return new Promise(() => {});
        },
      });
      """;

  private static Vertx vertx;

  @BeforeAll
  static void start() {
    Person.needsABrowser();
    vertx = Vertx.vertx();
  }

  @AfterAll
  static void stop() {
    if (vertx != null) {
      vertx.close().await();
    }
  }

  @BeforeEach
  void stockTheShelf() {
    SHOP.setStock(FLASK, 1000);
  }

  /** Other tests count on the same SKU, so no order may go on holding it. */
  @AfterEach
  void cancelTheOrders() {
    Shop.each(SHOP.get("/orders?prefix=WEB-").ok().get("orders"))
        .filter(view -> view.get("status").asText().matches("PENDING|COMPLETED"))
        .forEach(
            view -> SHOP.waiting().post("/orders/" + view.get("orderId").asText() + "/cancel", ""));
    Shop.eventually()
        .until(() -> SHOP.stock(FLASK), at -> at.get("onHand").equals(at.get("available")));
  }

  @ParameterizedTest
  @CsvSource({
    "en-US, Waiting for your payment, was declined, Your payment has been received",
    "ja-JP, お支払いをお待ちしています, 拒否されました, お支払いを確認しました"
  })
  void aDeclineThenAChallengeThenSuccessIsOneOrderAndOneChargeWithTheStockHeldThroughout(
      String locale, String waiting, String declined, String paid) {
    long before = SHOP.available(FLASK);
    try (Person buyer = new Person(SHOP.url(), locale)) {
      List<String> referrers = new ArrayList<>();
      buyer.page.onRequest(request -> referrers.add(request.headers().get("referer")));
      String orderId = ordersAFlask(buyer, "card");
      buyer.sees("h1", waiting);
      assertThat(SHOP.available(FLASK)).isEqualTo(before - 1);

      clicks(buyer, ".button", "#decline").sees(declined);
      clicks(buyer, "#back").sees("h1", waiting);
      assertThat(SHOP.available(FLASK)).isEqualTo(before - 1);

      clicks(buyer, ".button", "#challenge", "#pass").sees(paid);

      assertThat(buyer.page.url()).doesNotContain("secret");
      assertThat(referrers).noneMatch(from -> from != null && from.contains("secret"));
      assertThat(SHOP.awaitView(orderId, StorefrontTest::completed).get("amount").asLong())
          .isEqualTo(3600);
      assertThat(SHOP.ledger("charges", orderId)).hasSize(1);
      assertThat(SHOP.eventTypes(orderId)).containsOnlyOnce("Reserved").doesNotContain("Released");
      assertThat(SHOP.available(FLASK)).isEqualTo(before - 1);
    }
  }

  @Test
  void anOpenPageOnAPhoneLearnsOfAPaymentAtTheTillAndOfTheDispatch() {
    try (Person buyer = new Person(SHOP.url(), "en-US")) {
      buyer.page.setViewportSize(320, 640);
      buyer.opens("/shop").follows("日本語");
      String orderId = ordersAFlask(buyer, "konbini");
      clicks(buyer, ".button", "#konbini", "#back").sees("まで商品をお取り置きします");
      assertThat(buyer.page.evaluate("document.documentElement.scrollWidth")).isEqualTo(320);

      SHOP.post("/sandbox/payments/" + paymentOf(orderId) + "/complete", "").ok();
      buyer.sees("h1", "ご注文が確定しました");
      SHOP.post("/orders/" + orderId + "/dispatch", "").ok();

      buyer.sees(SHOP.view(orderId).get("trackingCode").asText());
      assertThat(SHOP.ledger("charges", orderId)).hasSize(1);
    }
  }

  @Test
  void aFormThatIsSentAgainPlacesNoSecondOrder() {
    long before = SHOP.available(FLASK);
    try (Person buyer = atTheCheckout(new Person(SHOP.url(), "en-US"))) {
      FormData form = formOf(buyer);

      APIResponse first = posts(buyer, form);
      APIResponse again = posts(buyer, form);
      APIResponse changed = posts(buyer, form.set("city", "Osaka"));

      assertThat(again.url()).contains("/shop/orders/").isEqualTo(first.url());
      assertThat(changed.url()).startsWith(first.url());
      assertThat(changed.text()).contains("your changes were not made");
      assertThat(SHOP.available(FLASK)).isEqualTo(before - 1);
    }
  }

  @Test
  void aBadFormPlacesNothingAndWhatWasTypedStaysText() {
    long before = SHOP.available(FLASK);
    try (Person buyer = atTheCheckout(new Person(SHOP.url(), "en-US"))) {
      String cart = buyer.page.inputValue("[name=cart]");
      assertThat(posts(buyer, formOf(buyer).set("formToken", "")).status()).isEqualTo(403);
      assertThat(posts(buyer, formOf(buyer).set("cart", cart + "00")).status()).isEqualTo(400);

      ADDRESS.forEach((field, value) -> buyer.page.fill("#" + field, value));
      buyer.types("Name", MARKUP).types("City", " ").presses("Place order").sees("Please check");

      assertThat(buyer.page.getAttribute("[aria-invalid]", "name")).isEqualTo("city");
      assertThat(buyer.field("Name").inputValue()).isEqualTo(MARKUP);
      assertThat(buyer.page.locator("#planted").count()).isZero();
      assertThat(SHOP.available(FLASK)).isEqualTo(before);
    }
  }

  @Test
  void anOrderAndItsPaymentOpenOnlyForItsBuyer() {
    try (Person buyer = new Person(SHOP.url(), "en-US");
        Person other = new Person(SHOP.url(), "en-US")) {
      String orderId = ordersAFlask(buyer, "card");

      for (String order : List.of(buyer.page.url(), "/shop/orders/" + orderId)) {
        for (String page : List.of("", "/news", "/pay", "/return")) {
          APIResponse answer = other.page.request().get(order + page);
          assertThat(answer.status()).as(page).isEqualTo(404);
          assertThat(answer.text()).doesNotContain(orderId, paymentOf(orderId));
        }
      }
    }
  }

  @Test
  void aBuyerWhoComesTooLateForTheLastOneIsToldAndGetsTheCartBack() {
    try (Person buyer = atTheCheckout(new Person(SHOP.url(), "en-US"))) {
      SHOP.setStock(FLASK, 0);

      places(buyer, "card");

      buyer.sees("h1", "not have enough in stock").sees("You have not been charged");
      buyer.presses("Put these back in the cart").sees(".total", "¥3,600");
    }
  }

  @Test
  void theShopRunsAloneAndSaysWhenTheTimeIsUp() {
    long before = SHOP.available(FLASK);
    try (Person buyer = new Person(alone("SHOP_TIME_FOR_A_CARD", "1s"), "en-US")) {
      ordersAFlask(buyer, "card");

      buyer.sees("h1", "The time to pay is up").sees("You have not been charged");
      buyer.opens(buyer.page.url() + "/pay").sees("h1", "The time to pay is up");
      assertThat(SHOP.available(FLASK)).isEqualTo(before);
    }
  }

  @Test
  void withAPublishableKeyTheBuyerTriesOneMethodAfterAnotherInThePaymentElement() {
    String url = alone("ROUNDTRIP_SHOP_PUBLISHABLE_KEY", "pk_test_1");
    try (Person buyer =
        new Person(url, "en-US").withStandIn("https://js.stripe.com/v3/", STRIPE_JS)) {
      String orderId = ordersAFlask(buyer, "card");
      JsonNode payment = SHOP.get("/payments/" + orderId).ok();
      buyer.page.exposeFunction(
          "payAtSandbox",
          given -> {
            assertThat(given[0]).isEqualTo(payment.get("clientSecret").asText());
            String pay = "/sandbox/payments/" + paymentOf(orderId) + "/pay";
            return SHOP.post(pay, Map.of("paymentMethod", given[1])).ok().get("status").asText();
          });

      buyer.follows("Pay now").types("payment pk_test_1 en", Shop.DECLINED_CARD);
      buyer.presses("Pay now").sees("Your card was declined.");
      buyer
          .types("payment", "pm_konbini")
          .presses("Pay now")
          .sees("h1", "Waiting for your payment");
      buyer.follows("Pay now").page.waitForSelector("#voucher[href='/voucher']");
      buyer.types("payment", "pm_card_visa").presses("Pay now").sees("has been received");

      assertThat(buyer.page.url()).doesNotContain("secret");
      assertThat(SHOP.ledger("charges", orderId)).hasSize(1);
    }
  }

  @Test
  void aSecretKeyIsNeverTakenForThePublishableOne() {
    assertThatThrownBy(() -> alone("ROUNDTRIP_SHOP_PUBLISHABLE_KEY", "sk_test_1"))
        .hasMessageContaining("pk_")
        .hasMessageNotContaining("sk_test_1");
  }

  @Test
  void inADevThatHasTokensABuyerPaysAndIsToldOfARefund() {
    ConsoleShop.SHOP.setStock(FLASK, 1000);
    try (Person buyer = new Person(ConsoleShop.DEV.url(), "en-US")) {
      String orderId = ordersAFlask(buyer, "card");

      clicks(buyer, ".button", "#pay").sees("h1", "Your order is confirmed");

      assertThat(ConsoleShop.SHOP.ledger("charges", orderId)).hasSize(1);
      ConsoleShop.SHOP.post("/orders/" + orderId + "/cancel", "").ok();
      buyer.sees("h1", "was cancelled").sees("Your payment has been refunded");
    }
  }

  @Test
  void aBuyerTracksAParcelAndReturnsOneFlaskOfTwoAtTheShopsPrice() throws IOException {
    Shop staff = ConsoleShop.SHOP.waiting();
    staff.setStock(FLASK, 1000);
    try (Person buyer = new Person(ConsoleShop.DEV.url(), "en-US");
        Person other = atTheCheckout(new Person(ConsoleShop.DEV.url(), "en-US"))) {
      clicks(buyer.opens("/shop"), "[value=flask]").sees(".count", "1");
      String orderId = ordersAFlask(buyer, "card");
      clicks(buyer, ".button", "#pay").sees("h1", "Your order is confirmed");
      assertThat(buyer.page.locator("form.return").count()).isZero();
      JsonNode parcel = staff.post("/orders/" + orderId + "/dispatch", "").ok().at("/parcels/0");
      buyer.sees(".parcel", parcel.get("trackingCode").asText());

      String returns = buyer.page.getAttribute("form.return", "action");
      FormData form = returnFormOf(buyer).set("flask", 1).set("amount", 7200);
      assertThat(posts(other, returns, returnFormOf(other).set("flask", 1)).status())
          .isEqualTo(404);
      assertThat(posts(buyer, returns, returnFormOf(buyer).set("flask", 3)).text())
          .contains("could not take that return");
      buyer.types("Flask", "1").presses("Ask for a return").sees("We will refund ¥3,600");
      assertThat(posts(buyer, returns, form).text()).doesNotContain("could not take that return");

      assertThat(staff.view(orderId).get("changes").findValuesAsText("amount"))
          .containsExactly("3600");
      assertThat(buyer.downloads("Download the return label")).startsWith("%PDF");
      assertThat(other.page.request().get(returns + "/web-1/label").status()).isEqualTo(404);
      assertThat(buyer.page.request().get(returns + "/1/label").status()).isEqualTo(404);

      buyer.follows("日本語").sees("商品の到着後に");
      staff.post("/orders/" + orderId + "/returns/web-1/receive", "").ok();
      buyer.sees("#money", "3,600").sees("商品が到着し、");
    }
  }

  private static FormData returnFormOf(Person buyer) {
    return FormData.create()
        .set("number", 1)
        .set("formToken", buyer.page.inputValue("[name=formToken]"));
  }

  private static String alone(String variable, String value) {
    Map<String, String> environment = new HashMap<>(Map.of(variable, value));
    environment.putAll(Map.of("ROUNDTRIP_URL", SHOP.url(), "SHOP_PORT", "0"));
    return "http://127.0.0.1:" + Storefront.start(vertx, environment);
  }

  private static Person atTheCheckout(Person buyer) {
    clicks(buyer.opens("/shop"), "[value=flask]", "[value=checkout]")
        .page
        .waitForURL("**/checkout");
    return buyer;
  }

  private static String ordersAFlask(Person buyer, String method) {
    return places(atTheCheckout(buyer), method);
  }

  /** Sends the form from the keyboard, and returns the order's id. */
  private static String places(Person buyer, String method) {
    buyer.page.check("[value=" + method + "]");
    ADDRESS.forEach((field, value) -> buyer.page.fill("#" + field, value));
    buyer.page.keyboard().press("Enter");
    return buyer.page.textContent("#orderId");
  }

  private static Person clicks(Person buyer, String... selectors) {
    for (String selector : selectors) {
      buyer.page.click(selector);
    }
    return buyer;
  }

  private static FormData formOf(Person buyer) {
    FormData form = FormData.create();
    ADDRESS.forEach(form::set);
    for (String hidden : List.of("cart", "formToken")) {
      form.set(hidden, buyer.page.inputValue("[name=" + hidden + "]"));
    }
    return form;
  }

  private static APIResponse posts(Person buyer, FormData form) {
    return posts(buyer, "/shop/checkout", form);
  }

  private static APIResponse posts(Person buyer, String path, FormData form) {
    return buyer.page.request().post(path, RequestOptions.create().setForm(form));
  }

  private static String paymentOf(String orderId) {
    return SHOP.view(orderId).get("paymentId").asText();
  }

  private static boolean completed(JsonNode view) {
    return view.get("status").asText().equals("COMPLETED");
  }
}
