package dev.roundtrip.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTextTest {
  private static final String ID = "ORD-2027-048213";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "048213",
        "ord-2027",
        " #048213\n",
        "＃０４８２１３",
        "ＯＲＤ－２０２７",
        "2027ー048",
        "2027–048",
        "\u200e048\u200b213\ufeff",
        "\u00a0048\u3000213",
        "ORD 2027 048213",
        "ORD - 2027",
        "「048213」。"
      })
  void aPartOfAnIdIsFoundHoweverItWasPasted(String pasted) {
    assertThat(text(pasted).isPartOf(ID)).isTrue();
    assertThat(SearchText.bare(ID)).contains(text(pasted).bare());
  }

  @ParameterizedTest
  @ValueSource(strings = {"048214", "7048", "04-8", "0.8", "*"})
  void whatTheIdDoesNotHoldIsNotFound(String pasted) {
    assertThat(text(pasted).isPartOf(ID)).isFalse();
  }

  @Test
  void aCodeIsFoundWholeInAnyGroups() {
    assertThat(text("1z 999-aa1 ０１").isCode("1Z999AA101")).isTrue();
    assertThat(text("1Z999AA1").isCode("1Z999AA101")).isFalse();
  }

  @Test
  void aNameIsFoundByItsWordsInAnyOrderAndEitherKana() {
    assertThat(text("mug BLUE").describes("Blue ceramic mug")).isTrue();
    assertThat(text("ﾏｸﾞ　かっぷ").describes("有田焼マグカップ")).isTrue();
    assertThat(text("red mug").describes("Blue ceramic mug")).isFalse();
  }

  @Test
  void decorationAloneIsNothingToLookFor() {
    assertThat(SearchText.of(" #\u200b")).isEmpty();
  }

  private static SearchText text(String pasted) {
    return SearchText.of(pasted).orElseThrow();
  }
}
