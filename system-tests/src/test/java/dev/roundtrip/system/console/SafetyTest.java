package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.AUDITOR;
import static dev.roundtrip.system.console.ConsoleShop.EDITOR;
import static dev.roundtrip.system.console.ConsoleShop.OPERATOR;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.system.Shop;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every page: sign-in, roles, forms, text that stays text, and a phone's width. */
class SafetyTest {
  private static final String MARKUP = "<img src=x id=planted>\"'&/{0}?#";
  private static final List<String> PAGES =
      List.of(
          "/",
          "/console/orders",
          Urls.of("/console/order", "id", MARKUP),
          "/console/doubt",
          "/console/attention",
          "/console/attention/retry",
          Urls.of("/console/order/cancel-lines", "id", MARKUP),
          "/console/warehouse",
          Urls.of("/console/stock/count", "sku", MARKUP),
          "/console/stock",
          "/console/stock/add",
          Urls.of("/console/stock/history", "sku", MARKUP),
          Urls.of("/console/stock/adjust", "sku", MARKUP),
          Urls.of("/console/questions", "product", MARKUP),
          "/console/products",
          Urls.of("/console/product", "id", MARKUP),
          "/console/budget",
          "/console/cost",
          "/console/cost/analysis",
          "/console/stock/upload",
          "/console/products/upload",
          "/console/audit",
          "/console/topics",
          Urls.of("/console/topics/records", "order", MARKUP),
          "/console/dead-letters",
          "/console/sandbox");

  @BeforeAll
  static void plantMarkup() {
    Person.needsABrowser();
    String inPath = URLEncoder.encode(MARKUP, UTF_8).replace("+", "%20");
    SHOP.setStock(inPath, 10);
    SHOP.place(Shop.order(MARKUP, MARKUP, 1));
    SHOP.put("/products/" + inPath, Map.of("title", MARKUP, "facts", "The colour is " + MARKUP))
        .ok();
    SHOP.put(
            "/quick-replies?productId=" + inPath,
            Map.of("quickReplies", List.of(Map.of("question", MARKUP))))
        .ok();
  }

  @ParameterizedTest
  @CsvSource({"en-US,en", "ja-JP,ja"})
  void everyPageFitsAPhoneAndShowsMarkupAsText(String locale, String language) {
    try (Person person = Person.signedIn(OPERATOR, locale)) {
      person.page.setViewportSize(360, 740);
      for (String path : PAGES) {
        var response = person.page.navigate(path);
        assertThat(response.status()).as(path).isEqualTo(200);
        assertThat(response.headers().get("content-security-policy"))
            .as(path)
            .startsWith("default-src 'self'");
        assertThat(
                person.page.evaluate(
                    "[document.documentElement.lang, document.documentElement.scrollWidth, !!document.getElementById('planted')]"))
            .as(path)
            .isEqualTo(List.of(language, 360, false));
      }
    }
  }

  @Test
  void fourCurrenciesFitTheOverviewWithNoNumberSplit() {
    List<String> currencies = List.of("JPY", "USD", "EUR", "GBP");
    SHOP.setStock("DEAR", 8);
    SHOP.post("/steps/shipping/pause", Map.of()).ok();
    try (Person person = Person.signedIn(OPERATOR, "ja-JP")) {
      for (String currency : currencies) {
        ObjectNode held =
            Shop.order("DEAR-" + currency, "DEAR", 1)
                .put("amount", 98_765_432)
                .put("currency", currency);
        SHOP.post("/orders", held);
        ObjectNode awaited = held.deepCopy().put("orderId", "AWAITED-" + currency);
        awaited.remove("paymentMethod");
        awaited.putObject("payment").put("mode", "transfer");
        SHOP.post("/orders", awaited);
      }
      for (String amount : List.of("98,765,432円", "$987,654.32", "€987,654.32", "£987,654.32")) {
        person.sees("#unpaid", amount).sees("#waiting", amount);
      }
      for (int width : List.of(1280, 360)) {
        person.page.setViewportSize(width, 740);
        assertThat(person.brokenNumbers()).as("at %d px", width).isEmpty();
      }
    } finally {
      SHOP.post("/steps/shipping/resume", Map.of()).ok();
      for (String currency : currencies) {
        SHOP.waiting().post("/orders/AWAITED-" + currency + "/cancel", Map.of());
        SHOP.awaitView("DEAR-" + currency, view -> view.get("status").asText().equals("COMPLETED"));
      }
    }
  }

  @Test
  void markupInAnIdAQuestionOrAnAnswerStaysText() {
    try (Person person = Person.signedIn(OPERATOR, "en-US")) {
      person.opens(Urls.of("/console/orders", "search", "<img")).follows(MARKUP).sees("h1", MARKUP);
      person
          .opens(Urls.of("/console/questions", "product", MARKUP))
          .types("Your question", "What is the colour? " + MARKUP)
          .presses("Ask");
      person.sees("#answer blockquote", "<img src=x id=planted>");
      assertThat(person.page.locator("#planted").count()).isZero();
      // Counted before another test reads the bill.
      Shop.eventually()
          .until(() -> SHOP.get("/questions/usage?by=question").text().contains("planted"));
      assertThat(person.opens("/console/cost").page.locator("#planted").count()).isZero();
    }
  }

  @Test
  void everyPageNeedsASignInThatSigningOutEnds() {
    try (Person person = new Person(SHOP.url(), "ja-JP")) {
      for (String path : PAGES) {
        assertThat(person.page.request().get(path).url()).contains("/console/sign-in");
      }
      person
          .signIn("guess")
          .sees("トークンが正しくありません")
          .signIn(ConsoleShop.STOREFRONT)
          .sees("ログインには使えません");

      person.opens("/console/stock").types("アクセストークン", AUDITOR).presses("ログイン").sees("h1", "在庫");
      var cookies = person.page.context().cookies();
      assertThat(cookies).noneMatch(cookie -> cookie.value.contains(AUDITOR));
      person.presses("ログアウト").sees("Roundtrip にログイン").page.context().addCookies(cookies);
      person.opens("/console/stock").sees("Roundtrip にログイン");
    }
  }

  @Test
  void signingInAndOutWorksFromASecondTab() {
    try (Person person = new Person(SHOP.url(), "en-US")) {
      Page other = person.page.context().newPage();
      other.navigate("/console/sign-in");
      person.signIn(EDITOR);
      other.getByLabel("Access token").fill(AUDITOR);
      other.keyboard().press("Enter");
      other.locator(".who").waitFor();
      assertThat(other.locator(".who").innerText()).containsIgnoringCase("auditor");
      person.presses("Sign out").sees("Sign in to Roundtrip");
      person.opens("/console/stock").sees("Sign in to Roundtrip");
    }
  }

  @Test
  void onlyPagesStartASession() {
    try (Person person = new Person(SHOP.url(), "en-US")) {
      for (String path : List.of("/orders", "/orders/nothing", "/health/ready", "/nowhere")) {
        assertThat(person.page.request().get(path).headers()).doesNotContainKey("set-cookie");
      }
      assertThat(person.page.request().get("/console/sign-in").headers()).containsKey("set-cookie");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {EDITOR, AUDITOR})
  void onlyAnOperatorCanRefundAnOrder(String token) {
    try (Person person = Person.signedIn(token, "en-US")) {
      APIResponse answer =
          cancel(person, person.page.locator("[name=csrf]").first().inputValue(), "same-origin");
      assertThat(answer.status()).isEqualTo(403);
      assertThat(answer.text()).contains("Your role does not allow this");
    }
  }

  @Test
  void aFormFromElsewhereChangesNothingAndNoLinkLeadsAway() {
    try (Person person = Person.signedIn(OPERATOR, "en-US");
        Person other = Person.signedIn(OPERATOR, "en-US")) {
      String own = person.page.locator("[name=csrf]").first().inputValue();
      assertThat(cancel(person, "", "same-origin").status()).isEqualTo(403);
      assertThat(cancel(other, own, "same-origin").status()).isEqualTo(403);
      assertThat(cancel(person, own, "cross-site").status()).isEqualTo(403);

      APIResponse away =
          person
              .page
              .request()
              .get(
                  "/console/language?to=ja&next=//" + SHOP.url().substring("http://".length()),
                  RequestOptions.create().setMaxRedirects(0));
      assertThat(away.headers()).containsEntry("location", "/");
      person
          .opens("/console/nowhere")
          .sees("このアドレスのページはありません")
          .opens("/console/order?id=nothing")
          .sees("この注文IDは見つかりません");
    }
  }

  /** Tries to, and checks that the order is as it was. */
  private static APIResponse cancel(Person person, String csrf, String site) {
    APIResponse answer =
        person
            .page
            .request()
            .post(
                "/console/order/cancel",
                RequestOptions.create()
                    .setHeader("Sec-Fetch-Site", site)
                    .setForm(FormData.create().set("id", MARKUP).set("csrf", csrf)));
    assertThat(SHOP.get(Urls.of("/orders", "prefix", MARKUP)).ok().at("/orders/0/status").asText())
        .isEqualTo("COMPLETED");
    return answer;
  }
}
