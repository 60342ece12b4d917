package dev.roundtrip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerminalTest {
  @ParameterizedTest
  @ValueSource(strings = {"0000", "001f", "007f", "009f", "2028", "202e", "2066", "2069"})
  void aControlIsSpeltOutWhereverItStands(String hex) {
    String control = Character.toString(Integer.parseInt(hex, 16));

    assertThat(Terminal.safe("#a##b#c".replace("#", control)))
        .isEqualTo("#a##b#c".replace("#", "\\u" + hex));
  }

  @Test
  void otherTextIsLeftAlone() {
    assertThat(Terminal.safe("2 × 湯のみ 🍵 ~")).isEqualTo("2 × 湯のみ 🍵 ~");
  }
}
