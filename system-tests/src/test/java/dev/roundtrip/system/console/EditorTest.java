package dev.roundtrip.system.console;

import static dev.roundtrip.system.console.ConsoleShop.EDITOR;
import static dev.roundtrip.system.console.ConsoleShop.SHOP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.roundtrip.system.Shop;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The person who looks after quick replies, reads only Japanese and must explain the bill. */
class EditorTest {
  @BeforeAll
  static void browser() {
    Person.needsABrowser();
  }

  @Test
  void setsPricesLooksAfterAnswersAndPrintsTheBill() throws IOException {
    try (Person person = Person.signedIn(EDITOR, "ja-JP")) {
      assertThat(person.page.locator(".rail nav a").allInnerTexts())
          .containsExactly("質問対応", "AI費用");
      setsPricesAndABudget(person);
      takesTheBudgetIntoAnotherCurrency(person);
      seesThatTheBudgetIsSpentUntilItIsRaised(person);
      describesAProduct(person);
      ordersQuickReplies(person);
      clearsAWrongAnswer(person);
      explainsTheBill(person);
    }
  }

  @Test
  void losesNothingToAColleaguesSave() {
    SHOP.put("/products/POT", Map.of("title", "急須", "facts", "常滑焼です。")).ok();
    try (Person person = Person.signedInAt("/console/product?id=POT", EDITOR, "ja-JP")) {
      person.types("商品の説明", "容量は400mlです。");
      SHOP.put("/products/POT", Map.of("title", "朱泥の急須", "facts", "常滑焼です。")).ok();
      person.presses("保存する").sees("ほかの人が先に保存").sees("#changed", "朱泥の急須");
      assertThat(SHOP.get("/products/POT").ok().get("facts").asText()).isEqualTo("常滑焼です。");
      person.presses("保存する").sees("商品情報を保存しました");
      assertThat(SHOP.get("/products/POT").ok())
          .extracting(JsonNode::asText)
          .containsExactly("POT", "朱泥の急須", "容量は400mlです。");

      setReplies("POT", "色は？", "産地は？");
      person.opens("/console/questions?product=POT").types("質問を追加", "重さは？");
      setReplies("POT", "産地は？", "材質は？");
      person.presses("保存する").sees("#changed", "材質は？").presses("保存する").sees("保存しました");
      assertThat(repliesOf("POT")).containsExactly("産地は？", "重さは？", "材質は？");

      person.opens("/console/budget").types("予算到達後の定型文", "少々お待ちください。");
      SHOP.post("/questions/settings", Map.of("instructions", "丁寧に答える。")).ok();
      person.presses("保存する").sees("#changed", "丁寧に答える。").presses("保存する").sees("保存しました");
      assertThat(SHOP.get("/questions/settings").text()).contains("丁寧に答える。", "少々お待ちください。");
    }
  }

  @Test
  void losesNothingToAnotherButtonAnEndedSessionOrADoubleClick() {
    setReplies("CUP", "色は？", "産地は？");
    try (Person person = Person.signedInAt("/console/questions?product=CUP", EDITOR, "ja-JP")) {
      person.types("質問を追加", "重さは？");
      person.presses("色は？").sees("#answer", "AI");
      assertThat(typedReplies(person)).contains("重さは？");

      person.page.context().clearCookies();
      person.presses("保存する").types("アクセストークン", EDITOR).presses("ログイン").sees("まだ保存されていません");
      person.presses("保存する").sees("保存しました");
      assertThat(repliesOf("CUP")).containsExactly("色は？", "産地は？", "重さは？");

      // The second click comes when the next row's bin has moved under the pointer.
      person.presses("1番目の質問を削除").sees("「色は？」を削除しました");
      person.page.getByLabel("1番目の質問を削除").dispatchEvent("click", Map.of("detail", 2));
      person.presses("元に戻す").sees("保存しました");
      assertThat(repliesOf("CUP")).containsExactly("色は？", "産地は？", "重さは？");

      person.opens("/console/product").types("商品ID", "CUP\u3000").types("商品名", "湯呑み");
      assertThat(person.sendsTwice("main form")).containsOnly("/console/product?id=CUP");
      person.opens("/console/product?id=CUP").presses("この商品を削除").sees("CUP を削除しました");
      assertThat(SHOP.get("/products/CUP").status()).isEqualTo(404);
      person.presses("元に戻す").sees("元に戻しました");
      assertThat(SHOP.get("/products/CUP").ok().get("title").asText()).isEqualTo("湯呑み");
      assertThat(repliesOf("CUP")).hasSize(3);
    }
  }

  private static void setReplies(String productId, String... questions) {
    SHOP.put(
            "/quick-replies?productId=" + productId,
            Map.of(
                "quickReplies",
                Stream.of(questions).map(text -> Map.of("question", text)).toList()))
        .ok();
  }

  private static List<String> repliesOf(String productId) {
    return SHOP.get("/quick-replies?productId=" + productId).ok().findValuesAsText("question");
  }

  private static List<String> typedReplies(Person person) {
    return person.page.locator("[name=question]").all().stream().map(Locator::inputValue).toList();
  }

  @Test
  void analysesAnOldLogThatExcelSaved() {
    String log =
        "日時,商品ID,質問\n2026/11/01 10:00:00,MUG,在庫は？\n2026/11/01 10:00:05,MUG,在庫は？\n2026/11/01 10:00:09,MUG,色は？\n";
    FilePayload file =
        new FilePayload("log.csv", "text/csv", log.getBytes(Charset.forName("windows-31j")));
    try (Person person = Person.signedIn(EDITOR, "ja-JP")) {
      person
          .follows("AI費用")
          .follows("過去ログの分析")
          .field("ログファイル")
          .setInputFiles(new FilePayload("log.csv", "text/csv", "a,b\n1,2\n".getBytes(UTF_8)));
      person.presses("分析する").sees("必要な列が見つかりません").field("ログファイル").setInputFiles(file);
      person.presses("分析する").sees("文字コードが合っていません").field("ログファイル").setInputFiles(file);
      person.field("文字コード").selectOption("windows-31j");
      person.presses("分析する").sees("#statement", "3件の質問のうち、1件（33%）").sees("#statement", "2回で済んだ");
    }
  }

  @Test
  void uploadsStockAndProductsAfterSeeingWhatWillChange() {
    SHOP.setStock("UP-MUG", 40);
    SHOP.setStock("UP-POT", 7);
    SHOP.setStock("UP-CUP", 5);
    String export =
        """
        Handle,Title,Body (HTML),Variant SKU,Variant Inventory Tracker,Variant Inventory Qty
        mug,Mug,<p>Holds 350 ml.</p>,UP-MUG,shopify,3
        pot,Pot,,UP-POT,shopify,7
        cup,Cup,,UP-CUP,shopify,9
        tray,<b>Tray</b>,,,shopify,1
        """;
    try (Person person = Person.signedInAt("/console/stock", ConsoleShop.OPERATOR, "ja-JP")) {
      person.follows("ファイルから登録");
      previews(person, "商品コード,在庫数\nUP-MUG,三\nUP-POT,-1\n")
          .sees("#faults", "2行目：「在庫数」列の「三」は数値ではありません")
          .sees("#faults", "3行目：「在庫数」列の「-1」は負の数です");
      previews(person, export)
          .sees("#plan", "変更するSKUは2件、追加は0件、変更なしは1件")
          .sees("#notes", "5行目：「<b>Tray</b>」には SKU がない");
      assertThat(person.page.locator("#changes tbody tr:first-child td").allInnerTexts())
          .map(String::strip)
          .containsExactly("UP-MUG", "main", "40", "3");
      assertThat(SHOP.stock("UP-MUG").get("onHand").asInt()).isEqualTo(40);

      SHOP.setStock("UP-CUP", 4);
      person
          .presses("この内容で反映する")
          .sees("#outcome", "1件のSKUを")
          .sees("#outcome", "1件（UP-CUP）は変更していません");
      assertThat(SHOP.stock("UP-MUG").get("onHand").asInt()).isEqualTo(3);
      assertThat(SHOP.stock("UP-CUP").get("onHand").asInt()).isEqualTo(4);

      person.opens("/console/products").follows("ファイルから登録");
      previews(person, export).sees("#plan", "追加は4件").sees("#changes", "Holds 350 ml.");
      SHOP.put("/products/UP-POT", Map.of("title", "Teapot")).ok();
      person.presses("この内容で反映する").sees("#outcome", "1件（UP-POT）は変更していません");
      assertThat(SHOP.get("/products/UP-MUG").ok().get("facts").asText())
          .isEqualTo("Holds 350 ml.");
      assertThat(SHOP.get("/products/UP-POT").ok().get("title").asText()).isEqualTo("Teapot");
    }
  }

  private static Person previews(Person person, String file) {
    person.field("ファイル").setInputFiles(new FilePayload("a.csv", "text/csv", file.getBytes(UTF_8)));
    return person.presses("変更内容を確認する");
  }

  private static void setsPricesAndABudget(Person person) {
    person.follows("予算と単価").field("ショップのタイムゾーン").selectOption("Asia/Tokyo");
    person.field("レポートの通貨").selectOption("JPY");
    person
        .types("入力", "２．５")
        .types("出力", "10")
        .types("1日の上限額", "3,000")
        .presses("保存する")
        .sees("為替レートも入力してください");
    person.types("1米ドルあたりの金額", "150").presses("保存する").sees("予算と単価を保存しました");

    JsonNode saved = SHOP.get("/questions/settings").ok();
    assertThat(saved.get("budget").toString()).isEqualTo("{\"amount\":3000,\"currency\":\"JPY\"}");
    assertThat(saved.at("/prices/0/input").decimalValue()).isEqualByComparingTo("2.5");
    assertThat(saved.get("zone").asText()).isEqualTo("Asia/Tokyo");
  }

  private static void takesTheBudgetIntoAnotherCurrency(Person person) {
    person.field("レポートの通貨").selectOption("USD");
    person.presses("保存する").sees("#notice", "$20.00");
    assertThat(SHOP.get("/questions/budget").ok().get("currency").asText()).isEqualTo("USD");
    person.field("レポートの通貨").selectOption("EUR");
    person.presses("保存する").sees("#notice", "換算できません");
    person.field("レポートの通貨").selectOption("JPY");
    person.presses("保存する").sees("#notice", "3,000円");
  }

  private static void seesThatTheBudgetIsSpentUntilItIsRaised(Person person) {
    SHOP.post("/questions/settings", Map.of("budget", Map.of("amount", 0, "currency", "JPY"))).ok();
    person.opens("/console/products").sees("#fallback-notice", "予算を使い切りました");
    SHOP.post("/questions/settings", Map.of("budget", Map.of("amount", 3000, "currency", "JPY")))
        .ok();
    PlaywrightAssertions.assertThat(person.page.locator("#fallback-notice")).isEmpty();
  }

  private static void describesAProduct(Person person) {
    String longest = "あ".repeat(20_000);
    person
        .follows("商品情報")
        .follows("商品を追加")
        .types("商品ID", "MUG")
        .types("商品名", "マグカップ")
        .types("商品の説明", longest)
        .presses("保存する")
        .sees("商品情報を保存しました");
    assertThat(SHOP.get("/products/MUG").ok().get("facts").asText()).isEqualTo(longest);
    person.types("商品の説明", "容量は350mlです。").presses("保存する").follows("回答を試す").sees("MUG 専用");
  }

  private static void ordersQuickReplies(Person person) {
    List<String> questions = List.of("色は？", "在庫はありますか？", "容量はどのくらいですか？");
    for (String question : questions) {
      person.types("質問を追加", question).page.keyboard().press("Enter");
      person.sees("#try .chips", question);
    }
    person
        .presses("3番目の質問を上へ")
        .sees("#try .chips button:nth-child(2)", "容量")
        .presses("1番目の質問を削除")
        .sees("#try .chips button:first-child", "容量");
    assertThat(SHOP.get("/quick-replies?productId=MUG").ok().findValuesAsText("question"))
        .containsExactly("容量はどのくらいですか？", "在庫はありますか？");
  }

  private static void clearsAWrongAnswer(Person person) {
    person.presses("容量はどのくらいですか？").sees("#answer", "350ml").sees("#answer", "AIがいま作成した");
    person.presses("質問する").sees("#answer", "直前の回答を再利用");
    person.presses("この回答を消去").sees("回答を消去しました").presses("質問する").sees("#answer", "AIがいま作成した");
  }

  private static void explainsTheBill(Person person) throws IOException {
    for (int asked = 0; asked < 20; asked++) {
      SHOP.post(
              "/questions",
              Map.of("productId", "MUG", "question", "とても長い質問です。".repeat(20) + asked % 10))
          .ok();
    }
    Shop.eventually()
        .until(
            () -> SHOP.get("/questions/usage?by=product").ok().get("rows"),
            rows ->
                Shop.each(rows)
                    .anyMatch(
                        row ->
                            row.get("name").asText().equals("MUG")
                                && row.get("questions").asInt() == 23));
    // The last day with questions, in case midnight has just passed.
    JsonNode day =
        Shop.each(SHOP.get("/questions/usage?by=day").ok().get("rows"))
            .reduce((first, second) -> second)
            .orElseThrow();

    person.follows("AI費用").types("対象日", day.get("name").asText()).presses("表示");
    person.sees(
        "#statement",
        "お客様から%s件の質問があり、AIを%s回呼び出しました".formatted(day.get("questions"), day.get("calls")));
    Matcher cost =
        Pattern.compile("費用は([0-9.]+)円です").matcher(person.page.locator("#statement").innerText());
    assertThat(cost.find()).isTrue();
    assertThat(new BigDecimal(cost.group(1)))
        .isCloseTo(day.at("/cost/amount").decimalValue(), withPercentage(1));
    assertThat(
            person.page.evaluate(
                "Chart.getChart(document.querySelector('canvas')).data.datasets[0].data.reduce((a, b) => a + b)"))
        .isEqualTo(day.get("questions").asInt());

    assertThat(person.brokenNumbers()).isEmpty();
    assertThat(person.downloads("CSVをダウンロード")).contains("時間帯 (Asia/Tokyo)", "期間の合計", "JPY");
    String pdf =
        new String(person.page.pdf(new Page.PdfOptions().setPreferCSSPageSize(true)), ISO_8859_1);
    assertThat(Pattern.compile("/Type /Page\\b").matcher(pdf).results()).hasSize(1);
    assertThat(pdf).containsPattern("/MediaBox \\[0 0 59[45][.0-9]* 84[12]");
  }
}
