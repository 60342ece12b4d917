package dev.roundtrip.sandbox.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeywordModelTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in stock | 在庫はありますか？           | はい、在庫がございます。
          sold out | 在庫はありますか？           | 申し訳ございません。ただいま品切れです。
          sold out | IS IT IN STOCK?            | Sorry, it is sold out.
          unknown  | Is it available?           | I cannot tell whether it is available.
          in stock | 容量はどのくらいですか？      | 容量は350mlです。
          in stock | Is it dishwasher safe?     | It can go in the dishwasher.
          in stock | What is the meaning of it? | Sorry, I do not know that. Please contact the shop.
          """)
  void answersFollowTheBriefingInTheCustomersLanguage(
      String stock, String question, String answer) {
    String briefing =
        "Be brief.\n\nStock: "
            + stock
            + "\nFacts:\n素材は磁器です。容量は350mlです。\nIt is white. It can go in the dishwasher.";
    assertThat(KeywordModel.answer(briefing, question)).isEqualTo(answer);
  }
}
