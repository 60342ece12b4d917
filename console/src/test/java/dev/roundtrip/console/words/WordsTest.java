package dev.roundtrip.console.words;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.schemas.Topics;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  private static final Words ENGLISH = new Words("en", ZoneId.of("UTC"));
  private static final Words JAPANESE = new Words("ja", ZoneId.of("Asia/Tokyo"));

  @Test
  void bothLanguagesSayTheSameThingsWithTheSameValues() {
    ResourceBundle english =
        ResourceBundle.getBundle("dev.roundtrip.console.words", Locale.ENGLISH);
    ResourceBundle japanese =
        ResourceBundle.getBundle("dev.roundtrip.console.words", Locale.JAPANESE);
    assertThat(japanese.keySet()).isEqualTo(english.keySet());
    for (String key : english.keySet()) {
      assertThat(valuesIn(japanese.getString(key)))
          .as(key)
          .isEqualTo(valuesIn(english.getString(key)));
      assertThat(english.getString(key) + japanese.getString(key)).as(key).doesNotContain("'");
    }
  }

  @Test
  void everySentenceThatAPageNamesExists() throws IOException {
    Pattern use =
        Pattern.compile(
            "(?:say\\(|done\\(|PageException\\(\\d+, |key = |empty\\(visit, )\"([\\w./-]+)\"[,)]");
    List<String> keys = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src", "main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        use.matcher(Files.readString(file)).results().forEach(found -> keys.add(found.group(1)));
      }
    }
    assertThat(keys).hasSizeGreaterThan(200).allMatch(ENGLISH::has);
  }

  @Test
  void everyEventOfAnOrderHasAName() {
    assertThat(
            Topics.EVENTS.stream()
                .flatMap(
                    topic -> topic.codec().schema().getField("event").schema().getTypes().stream())
                .map(Schema::getName))
        .isNotEmpty()
        .allMatch(type -> JAPANESE.has("event." + type));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "5000|JPY|¥5,000|5,000円",
        "5896079|GBP|£58,960.79|£58,960.79",
        "1500|KWD|KWD1.500|KWD1.500"
      })
  void moneyKeepsItsCurrencysDecimals(
      long minorUnits, String currency, String english, String japanese) {
    assertThat(ENGLISH.money(minorUnits, currency)).isEqualTo(english);
    assertThat(JAPANESE.money(minorUnits, currency)).isEqualTo(japanese);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "12345.5|JPY|12,346円",
        "0.04267|JPY|0.0427円",
        "0.6086|JPY|0.6086円",
        "0|JPY|0円",
        "0.000312|USD|$0.000312",
        "12.345|USD|$12.35",
        "|JPY|単価未設定"
      })
  void aSmallCostIsNeverRoundedToNothing(BigDecimal amount, String currency, String shown) {
    assertThat(JAPANESE.cost(amount, currency)).isEqualTo(shown);
  }

  private static Set<String> valuesIn(String pattern) {
    return Pattern.compile("\\{\\d+}")
        .matcher(pattern)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
