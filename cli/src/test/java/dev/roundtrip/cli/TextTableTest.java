package dev.roundtrip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class TextTableTest {
  @Test
  void japaneseTextStaysAlignedAndControlsAreSpeltOut() {
    StringWriter text = new StringWriter();
    new TextTable("SKU", "Units")
        .alignRight(1)
        .row("湯のみ", 5)
        .row("ﾏｸﾞ", 120)
        .row("\u001b", 1)
        .print(new PrintWriter(text));

    assertThat(text.toString().lines())
        .containsExactly("SKU     Units", "湯のみ      5", "ﾏｸﾞ       120", "\\u001b      1");
  }
}
