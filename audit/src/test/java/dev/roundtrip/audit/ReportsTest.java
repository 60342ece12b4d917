package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.report.CsvReports;
import dev.roundtrip.audit.report.HtmlReport;
import dev.roundtrip.base.Period;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.BiConsumer;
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
  void thePageShowsIdsAsTextAndFetchesNothing() {
    log.place("<script>").reserve().charge().charged("pi_2", 1);
    log.place("B").succeed();
    log.place("C").reserve().charge();

    assertThat(report(HtmlReport::write))
        .contains(
            ">unbalanced<",
            "<td>double-charge<td>&lt;script&gt;<td",
            "<td>TRKB<td>roundtrip.shipments-0@1",
            "<td>shipping<td",
            ">15,001<")
        .doesNotContain("<script", "src=", "href=");
  }
}
