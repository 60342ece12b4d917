package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Calls;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A sale day's quick replies: the same question, spelt four ways, in the same second. */
final class SharedAnswers implements Scene {
  private static final int PRODUCTS = 17;
  private static final List<String> SPELLINGS =
      List.of("在庫はありますか？", "在庫はありますか?", " 在庫はありますか？", "在庫はありますか？ ");

  private record Ask(String productId, String question) {}

  @Override
  public String title() {
    return "Identical questions share one AI call";
  }

  @Override
  public void play(DemoShop shop) {
    shop.say(
        "Four customers ask at once whether a product is in stock, each spelling it a little"
            + " differently. So it goes for %d products. The first of them:".formatted(PRODUCTS));
    List<String> products = IntStream.rangeClosed(1, PRODUCTS).mapToObj(n -> "SALE-" + n).toList();
    Calls.each(
        products,
        sku -> {
          shop.setStock(sku, 10);
          return sku;
        },
        (sku, done) -> {});
    Map<Ask, JsonNode> answers = askTogether(shop.client(), products);

    TextTable first = new TextTable("Question", "Source", "Answer").indent(4);
    for (String spelling : SPELLINGS) {
      JsonNode answer = requireNonNull(answers.get(new Ask(products.get(0), spelling)));
      first.row(
          "「" + spelling + "」", answer.path("source").asText(), answer.path("answer").asText());
    }
    first.print(shop.out());
    shop.out().println();
    long calls = shop.client().get("/sandbox/ledger").path("modelCalls").asLong();
    shop.check(
        calls == PRODUCTS,
        "%d questions made %s, by the model's own count"
            .formatted(answers.size(), Words.count(calls, "call")));
  }

  private static Map<Ask, JsonNode> askTogether(Client client, List<String> products) {
    client.put("/sandbox/faults", Map.of("answer", Map.of("latencyMs", 300)));
    Map<Ask, JsonNode> answers = new HashMap<>();
    Calls.each(
        products.stream()
            .flatMap(product -> SPELLINGS.stream().map(spelling -> new Ask(product, spelling)))
            .toList(),
        ask -> client.post("/questions", ask),
        answers::put);
    client.put("/sandbox/faults", Map.of());
    return answers;
  }
}
