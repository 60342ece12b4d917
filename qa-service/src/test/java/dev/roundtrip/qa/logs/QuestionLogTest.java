package dev.roundtrip.qa.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.questions.Analysis;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuestionLogTest {
  @TempDir Path folder;

  @Test
  void aQuestionIsADuplicateOnlyWithinTheLifetimeOfItsCall() throws IOException {
    Analysis analysis =
        analyze(
            """
            日時,商品ID,質問
            2027-01-01 10:00:31,mug,在庫はありますか？
            2027-01-01 09:59:30,mug,在庫はありますか?
            2027-01-01T00:59:30.400Z,mug, 在庫はありますか？
            2027-01-01 10:00:29,mug,在庫はありますか？
            2027-01-01 10:00:29,cup,在庫はありますか？
            2027-01-01 10:00:29,cup,
            """);

    assertThat(analysis)
        .isEqualTo(
            new Analysis(
                5,
                2,
                1,
                3,
                3,
                3,
                2,
                1,
                60,
                "Asia/Tokyo",
                List.of(
                    new Analysis.Hour(OffsetDateTime.parse("2027-01-01T09:00+09:00"), 2, 1, 1),
                    new Analysis.Hour(OffsetDateTime.parse("2027-01-01T10:00+09:00"), 3, 1, 2)),
                List.of(new Analysis.Repeated("mug", "在庫はありますか？", 4, 2)),
                List.of()));
  }

  @Test
  void anotherModelNeedsAnotherCall() throws IOException {
    String line =
        "{\"time\": 1798765432, \"productId\": \"mug\", \"question\": \"Big?\", \"model\": \"%s\"}\n";
    assertThat(analyze(line.formatted("a") + line.formatted("b") + line.formatted("a")).calls())
        .isEqualTo(2);
  }

  @Test
  void datesAloneWouldOverstateTheSavingAndAreRefused() {
    assertThatThrownBy(
            () -> analyze("date,product,question\n2027-01-01,mug,Big?\n2027-01-01,mug,Big?\n"))
        .hasMessageContaining("time");
  }

  @Test
  void timesWithoutSecondsGiveARangeThatHoldsTheTrueCount() throws IOException {
    Random random = new Random(7);
    StringBuilder exact = new StringBuilder("time,product,question\n");
    for (int n = 0; n < 300; n++) {
      exact.append(
          "2027-01-01 10:%02d:%02d,p%d,Big?\n"
              .formatted(random.nextInt(30), random.nextInt(60), n % 5));
    }
    Analysis known = analyze(exact.toString());
    Analysis rounded = analyze(exact.toString().replaceAll(":\\d\\d,", ","));

    assertThat(known.fewestCalls()).isEqualTo(known.calls()).isEqualTo(known.mostCalls());
    assertThat(known.calls()).isStrictlyBetween(rounded.fewestCalls(), rounded.mostCalls());
    assertThat(rounded.withinOneSecond()).isZero();
    assertThat(rounded.notes()).singleElement().asString().contains("without seconds");
  }

  @Test
  void theDayMayStandApartAndTheProductBeEmptyOrAbsent() throws IOException {
    Analysis analysis =
        analyze("日付,時刻,商品ID,質問\n2026/12/1(火),午後 11:32:29,,送料は？\n令和8年12月1日,23時32分39秒,,送料は？\n");

    assertThat(analysis.hours())
        .containsExactly(
            new Analysis.Hour(OffsetDateTime.parse("2026-12-01T23:00+09:00"), 2, 1, 1));
    assertThat(analysis.notes().get(0)).startsWith("line 2: the product is empty");
    assertThat(analyze("time,question\n2027-01-01 10:00:01,Open?\n").notes().get(0))
        .contains("names no products");
    assertThatThrownBy(() -> analyze("時刻,質問\n10:00:01,Open?\n"))
        .hasMessageContaining("--column date=");
  }

  @Test
  void aProductThatIsSpeltInTwoWaysIsNamed() throws IOException {
    Analysis analysis = analyze("time,sku,question\n1798765432,mug,Big?\n1798765433,MUG,Big?\n");

    assertThat(analysis.calls()).isEqualTo(2);
    assertThat(analysis.notes())
        .singleElement()
        .asString()
        .startsWith("line 3: MUG counts as another product than mug");
  }

  private Analysis analyze(String log) throws IOException {
    return QuestionLog.analyze(
        Files.writeString(folder.resolve("log"), log),
        ReadOptions.DEFAULT,
        ZoneId.of("Asia/Tokyo"),
        Duration.ofSeconds(60),
        Wording.PLAIN);
  }
}
