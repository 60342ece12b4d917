package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.cli.Roundtrip;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Questions in {@code dev}: the real inventory, the sandbox's model and the commands. */
class QuestionsTest {
  @TempDir Path folder;

  @AfterEach
  void clearFaults() {
    SHOP.faults("{}");
  }

  @Test
  void onceTheLastUnitIsReservedTheAnswerNoLongerSaysThatItIsInStock() {
    SHOP.put("/products/last-mug", Map.of("sku", "QA-LAST")).ok();
    SHOP.setStock("QA-LAST", 1);
    Shop.eventually().until(() -> answer("last-mug", "在庫はありますか？").contains("在庫がございます"));

    SHOP.place(Shop.order("qa-last-1", "QA-LAST", 1));

    Shop.eventually()
        .atMost(Duration.ofSeconds(30))
        .until(() -> answer("last-mug", "在庫はありますか？").contains("品切れ"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"down", "refuse"})
  void aModelThatFailsIsA502UntilItIsWellAgain(String mode) {
    Map<String, String> question = Map.of("productId", mode, "question", "Is it new?");
    SHOP.faults("{'answer': {'mode': '" + mode + "'}}");
    assertThat(SHOP.post("/questions", question).status()).isEqualTo(502);

    SHOP.faults("{}");
    assertThat(SHOP.post("/questions", question).ok().path("source").asText()).isEqualTo("MODEL");
  }

  @Test
  void theSandboxsModelStreamsAndCallsTools() {
    Map<String, Object> chat = new HashMap<>(Map.of("model", "sandbox", "stream", true));
    chat.put("messages", List.of(Map.of("role", "user", "content", "In stock?")));

    assertThat(SHOP.post("/ai/v1/chat/completions", chat).text())
        .containsSubsequence("\"I\"", "\" cannot\"", "\"stop\"")
        .endsWith("data: [DONE]\n\n");

    chat.remove("stream");
    chat.put("tools", List.of(Map.of("type", "function", "function", Map.of("name", "stock"))));
    assertThat(
            SHOP.post("/ai/v1/chat/completions", chat)
                .ok()
                .at("/choices/0/message/tool_calls/0/function/name")
                .asText())
        .isEqualTo("stock");
  }

  @Test
  void withoutTokensOtherSitesReachOnlyThePublicRoutes() {
    Shop page = SHOP.with("Origin", SHOP.url().replace("127.0.0.1", "localhost"));

    assertThat(page.get("/public/quick-replies").status()).isEqualTo(200);
    assertThat(page.get("/quick-replies").status()).isEqualTo(403);
  }

  @Test
  void importedFactsAreAnsweredFromAndTheReportShowsTheQuestion() throws IOException {
    SHOP.put("/products/imported", Map.of("title", "Typed by hand")).ok();
    Path products =
        Files.writeString(
            folder.resolve("products.csv"), "ID;Description\nimported;It weighs 2 kg.\n");
    assertThat(run("products", "import", products.toString())).contains("Imported 1 product");

    assertThat(answer("imported", "What does it weigh?")).isEqualTo("It weighs 2 kg.");
    assertThat(SHOP.get("/products/imported").ok().path("title").asText())
        .isEqualTo("Typed by hand");
    Shop.eventually()
        .untilAsserted(
            () ->
                assertThat(run("questions", "report", "--by", "question"))
                    .contains("imported: What does it weigh?", "unpriced"));
    Path csv = folder.resolve("report.csv");
    run("questions", "report", "--zone", "Asia/Tokyo", "--csv", csv.toString(), "--language", "ja");
    assertThat(csv).content(UTF_8).startsWith("\ufeff\"時間帯 (Asia/Tokyo)\"").contains("単価未設定");
  }

  private static String answer(String productId, String question) {
    return SHOP.post("/questions", Map.of("productId", productId, "question", question))
        .ok()
        .path("answer")
        .asText();
  }

  private static String run(String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--url", SHOP.url())).toArray(String[]::new);
    assertThat(Roundtrip.run(out, out, all)).as(text::toString).isZero();
    return text.toString();
  }
}
