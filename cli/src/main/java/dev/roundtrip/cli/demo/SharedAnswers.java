package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuestionApi.AnswerView;
import dev.roundtrip.api.questions.QuestionApi.NewQuestion;
import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.ConcurrentCalls;
import dev.roundtrip.sandbox.SandboxApi;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A sale day's quick replies: the same question, spelt four ways, in the same second. */
final class SharedAnswers implements Scene {
  private static final int PRODUCTS = 17;
  private static final List<String> SPELLINGS =
      List.of("在庫はありますか？", "在庫はありますか?", " 在庫はありますか？", "在庫はありますか？ ");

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
    ConcurrentCalls.each(
        products,
        sku -> {
          shop.setStock(sku, 10);
          return sku;
        },
        (sku, done) -> {});
    Map<NewQuestion, AnswerView> answers = askTogether(shop.client(), products);

    TextTable first = new TextTable("Question", "Source", "Answer").indent(4);
    for (String spelling : SPELLINGS) {
      AnswerView answer = requireNonNull(answers.get(new NewQuestion(products.get(0), spelling)));
      first.row("「" + spelling + "」", answer.source().name(), answer.answer());
    }
    first.print(shop.out());
    shop.out().println();
    long calls = shop.client().call(SandboxApi.LEDGER.of()).modelCalls();
    shop.check(
        calls == PRODUCTS,
        "%d questions made %s, by the model's own count"
            .formatted(answers.size(), Words.count(calls, "call")));
  }

  private static Map<NewQuestion, AnswerView> askTogether(Client client, List<String> products) {
    client.call(FaultApi.REPLACE.with(new FaultSettings().latency("answer", 300)));
    Map<NewQuestion, AnswerView> answers = new HashMap<>();
    ConcurrentCalls.each(
        products.stream()
            .flatMap(
                product -> SPELLINGS.stream().map(spelling -> new NewQuestion(product, spelling)))
            .toList(),
        ask -> client.call(QuestionApi.ASK.with(ask)),
        answers::put);
    client.call(FaultApi.REPLACE.with(new FaultSettings()));
    return answers;
  }
}
