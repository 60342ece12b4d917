package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Topics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private final TestLog log = new TestLog();

  private String report(BiConsumer<Audit, OutputStream> writer) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Audit audit =
        Audit.run(log, Scope.of(Period.parse(null, null, "Asia/Tokyo")), ScanProgress.NONE)) {
      writer.accept(audit, out);
    }
    return out.toString(UTF_8);
  }

  @Test
  void eachChargeIsARowThatPointsToItsRecords() {
    log.place("B").succeed();
    log.at("2026-11-16T00:00:00Z").place("=A1").failToShip().unwind();

    assertThat(report(CsvReports::charges).replace("\"", "").lines().skip(1))
        .containsExactly(
            "2026-11-15T21:00:00+09:00,B,pi_B,JPY,5000,0,0,SHIPPED,roundtrip.payments,0,1,2026-11-15T21:00:00+09:00,TRKB,roundtrip.shipments,0,1,,0,0,0",
            "2026-11-16T09:00:00+09:00,'=A1,pi_=A1,JPY,5000,5000,0,REFUNDED,roundtrip.payments,0,3,2026-11-16T09:00:00+09:00,re_=A1,roundtrip.payments,0,4,,0,0,0");
  }

  @Test
  void theJapanesePageHasNoEnglishSentence() {
    log.place("A").reserve().charge().charged("pi_2", 1);
    log.place("B").succeed();
    log.place("C").reserve().charge();
    log.writeBytes(Topics.PAYMENTS, null, new byte[] {1});

    String page = report((audit, out) -> HtmlReport.write(audit, "ja", out));

    assertThat(page).contains("lang=\"ja\"", "二重決済", "1 JPY（pi_2）が決済されました", "<td>配送<td");
    assertThat(page.replaceAll("(?s)<style.*</style>|<[^>]*>", "|"))
        .doesNotContainPattern("[A-Za-z]+ [a-z]+");
  }

  @Test
  void everyPhraseIsInBothLanguages() throws IOException {
    Pattern use = Pattern.compile("Phrase\\.of\\(\\s*\"(\\w+)\"[,)]");
    List<String> keys = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("..", "audit", "src", "main", "java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        use.matcher(Files.readString(file)).results().forEach(found -> keys.add(found.group(1)));
      }
    }
    Stream.of(Finding.Kind.values()).forEach(kind -> keys.add(kind.title().key()));

    assertThat(keys).hasSizeGreaterThan(70);
    assertThat(Phrase.wordings("ja").keySet())
        .containsAll(keys)
        .isEqualTo(Phrase.wordings("en").keySet());
    for (String key : keys) {
      Object[] values =
          Pattern.compile("%[sd]")
              .matcher(Phrase.wordings("en").getString(key))
              .results()
              .map(place -> place.group().equals("%d") ? (Object) 1 : "x")
              .toArray();
      assertThat(Phrase.of(key, values).in("ja")).as(key).isNotBlank();
    }
  }

  @Test
  void thePageShowsIdsAsTextAndFetchesNothing() {
    log.place("<script>").reserve().charge().charged("pi_2", 1);
    log.place("B").succeed();
    log.place("C").reserve().charge();

    assertThat(report((audit, out) -> HtmlReport.write(audit, "en", out)))
        .contains(
            ">unbalanced<",
            "<td>double-charge<td>&lt;script&gt;<td",
            "<td>TRKB<td>roundtrip.shipments-0@1",
            "<td>shipping<td",
            ">15,001<")
        .doesNotContain("<script", "src=", "href=");
  }
}
