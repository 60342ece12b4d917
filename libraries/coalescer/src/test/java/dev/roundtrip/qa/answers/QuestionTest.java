package dev.roundtrip.qa.answers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QuestionTest {
  static Stream<List<String>> spellings() {
    return Stream.of(
        List.of("在庫はありますか？", "在庫はありますか?", " 在庫はありますか？", "在庫はありますか？\u3000"),
        List.of("ギフト包装", "ｷﾞﾌﾄ包装", "キ\u3099フト包装"),
        List.of(
            "is it light?",
            "IS  IT\tLIGHT?",
            "ｉｓ\u00a0it\u0085light？\u001f",
            "is\u2028it\u1680light?"),
        List.of("größe", "GRÖSSE", "GRÖẞE"),
        List.of("κόστος", "ΚΌΣΤΟΣ"));
  }

  static Stream<List<String>> lookalikes() {
    return Stream.of(
        List.of("色は？", "色は", "色は？？", "色 は？"),
        List.of("mug", "m\u200bug", "m\u00adug", "mug\ufe0f", "\u0001mug"),
        List.of("kir", "kır", "KİR"),
        List.of("1〜2日", "1～2日"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void widthCaseAndSpacingMakeNoDifferenceEvenInTurkey(List<String> spellings) {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(spellings.stream().map(Question::new).distinct()).hasSize(1);
    } finally {
      Locale.setDefault(usual);
    }
  }

  @ParameterizedTest
  @MethodSource("lookalikes")
  void everythingElseDoes(List<String> texts) {
    assertThat(texts.stream().map(Question::new)).doesNotHaveDuplicates();
  }
}
