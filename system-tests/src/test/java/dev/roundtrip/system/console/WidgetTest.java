package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.DEV;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Shoppers who ask on a product's page, in a real browser. */
class WidgetTest {
  private static final String MARKUP = "<img src=x id=planted>";
  private static final String ANSWER = "[part=answer]";

  private static volatile String page = "";
  private static Vertx vertx;

  @BeforeAll
  static void start() {
    Person.needsABrowser();
    SHOP.put("/products/lamp", Map.of("facts", "It weighs 2 kg " + MARKUP + ".\n素材は真鍮です。")).ok();
    SHOP.put(
            "/quick-replies?productId=lamp",
            Map.of("quickReplies", List.of(Map.of("question", "素材は？", "label", "<b>素材</b>"))))
        .ok();
    vertx = Vertx.vertx();
  }

  @AfterAll
  static void stop() {
    if (vertx != null) {
      vertx.close().await();
    }
  }

  @Test
  void theConsolesLineWorksOnAListedOriginByKeyboardAndOnAPhone() {
    try (Person editor = Person.signedIn(ConsoleShop.EDITOR, "en-US")) {
      String line =
          editor.opens("/console/questions?product=lamp").field("Line to copy").inputValue();
      page = line.replace("https://QA_ADDRESS", DEV.url());
    }
    try (Person shopper = shopperAt(ConsoleShop.PRODUCT_PAGES_PORT)) {
      Page tab = shopper.page;
      tab.setViewportSize(320, 640);
      shopper.opens("/ja").sees("section", "この商品について質問する").sees("[part=reply]", "<b>素材</b>");
      tab.keyboard().press("Tab");
      tab.keyboard().press("Enter");
      shopper.sees(ANSWER, "素材は真鍮です。");

      shopper.opens("/en").sees("section", "Ask about this product");
      tab.keyboard().press("Tab");
      tab.keyboard().press("Tab");
      tab.keyboard().type("What does it weigh?\n");
      shopper.sees(ANSWER, "It weighs 2 kg " + MARKUP + ".");
      assertThat(tab.locator("#planted").count()).isZero();
      assertThat(tab.evaluate("document.documentElement.scrollWidth")).isEqualTo(320);

      assertThat(
              reached(
                  shopper,
                  "/public/questions",
                  "/public/quick-replies",
                  "/questions",
                  "/products",
                  "/orders"))
          .containsExactly("/public/questions", "/public/quick-replies");

      SHOP.faults("{'answer': {'mode': 'down'}}");
      shopper
          .types("Your question", "Is it new?")
          .presses("Ask")
          .sees("[part=status]", "there is no answer");
      assertThat(shopper.field("Your question").inputValue()).isEqualTo("Is it new?");
    } finally {
      SHOP.faults("{}");
    }
  }

  @Test
  void anOriginThatIsNotListedGetsNoBoxAndNoAnswer() {
    page =
        "<script src=\"%s/public/widget.js\" data-product=\"lamp\"></script>".formatted(DEV.url());
    try (Person shopper = shopperAt(0)) {
      shopper.page.waitForConsoleMessage(
          new Page.WaitForConsoleMessageOptions()
              .setPredicate(message -> message.text().contains("qa.origins")),
          () -> shopper.opens("/en"));

      assertThat(shopper.page.locator(".roundtrip-questions").count()).isZero();
      assertThat(reached(shopper, "/public/questions", "/public/quick-replies")).isEmpty();
    }
  }

  @Test
  void theExampleShopTakesQuestions() {
    SHOP.put("/products/ITEM-B", Map.of("facts", "It holds 600 ml.")).ok();
    try (Person shopper = new Person(DEV.url(), "en-US")) {
      shopper
          .opens("/shop")
          .page
          .locator("article:has(#teapot) input")
          .fill("How much does it hold?");
      shopper.page.keyboard().press("Enter");

      shopper.sees("article:has(#teapot) " + ANSWER, "It holds 600 ml.");
    } finally {
      SHOP.send("DELETE", "/products/ITEM-B", "").join();
    }
  }

  /** Those of the routes whose answer, whatever it is, the page can read. */
  private static List<String> reached(Person shopper, String... paths) {
    String script =
        """
        url => fetch(url, url.endsWith('questions') ? {method: 'POST', headers: {'Content-Type': 'application/json'}, body: '{}'} : {})
            .then(() => true, () => false)
        """;
    return Stream.of(paths)
        .filter(path -> (Boolean) shopper.page.evaluate(script, DEV.url() + path))
        .toList();
  }

  /**
   * At a shop's own server, whose pages have a strict policy and name their language in the path.
   */
  private static Person shopperAt(int port) {
    HttpServer shop =
        vertx
            .createHttpServer()
            .requestHandler(
                request ->
                    request
                        .response()
                        .putHeader("Content-Type", "text/html; charset=utf-8")
                        .putHeader("Content-Security-Policy", "default-src 'self' " + DEV.url())
                        .end(
                            "<!doctype html><html lang=%s><body>%s"
                                .formatted(request.path().equals("/ja") ? "ja" : "en", page)))
            .listen(port, "127.0.0.1")
            .await();
    return new Person("http://127.0.0.1:" + shop.actualPort(), "en-US").alsoAsking(DEV.url());
  }
}
