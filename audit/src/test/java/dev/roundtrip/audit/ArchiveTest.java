package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.log.Archive;
import dev.roundtrip.audit.log.ArchiveWriter;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  private static final String PAYMENTS =
      "payments-" + new ReleasedSchemas().idOf(Topics.PAYMENTS) + ".avro";

  @TempDir Path folder;
  private final TestLog log = new TestLog();
  private String digest;

  @BeforeEach
  void export() {
    log.setMugs(10_000, 10_100, 10_100);
    IntStream.range(0, 400).forEach(i -> log.place("ORD-" + i).succeed());
    log.place("short").failToShip().refund(1);
    log.writeBytes(Topics.ORDERS, "junk", "junk".getBytes(UTF_8));
    digest = ArchiveWriter.export(log, folder, ScanProgress.NONE).digest();
  }

  private Summary audit(String keptDigest) {
    try (Audit audit =
        Audit.run(Archive.open(folder, keptDigest), Scope.of(Period.ALWAYS), ScanProgress.NONE)) {
      return audit.summary();
    }
  }

  @Test
  void anArchiveGivesTheSameResult() {
    assertThat(audit(digest)).isEqualTo(log.audit());
  }

  @Test
  void avrosOwnReaderDecodesTheEvents() throws IOException {
    try (var file =
        new DataFileReader<GenericRecord>(
            folder.resolve(PAYMENTS).toFile(), new GenericDatumReader<>())) {
      assertThat(file.next().toString())
          .contains("\"offset\": 0", "\"key\": \"ORD-0\"", "\"type\": \"ChargeStarted\"");
    }
  }

  @Test
  void aChangedOrMissingFileFails() throws IOException {
    Path payments = folder.resolve(PAYMENTS);
    byte[] bytes = Files.readAllBytes(payments);
    bytes[bytes.length - 40] ^= 1;
    Files.write(payments, bytes);
    Files.delete(folder.resolve("stock-7.avro"));

    Summary summary = audit(null);

    assertThat(summary.verdict()).isEqualTo(Summary.Verdict.INCOMPLETE);
    assertThat(summary.findings())
        .extracting(Finding::detail)
        .containsExactly(
            PAYMENTS + " has changed since it was exported.", "stock-7.avro is missing.");
  }

  @Test
  void theKeptDigestExposesAnArchiveThatWasRewrittenWhole(@TempDir Path other) {
    log.loseLast();
    folder = other;
    ArchiveWriter.export(log, folder, ScanProgress.NONE);

    assertThat(audit(digest).findingCounts()).containsOnlyKeys(Finding.Kind.ARCHIVE_ALTERED);
  }

  @Test
  void anExportOverwritesNothing() {
    assertThatThrownBy(() -> ArchiveWriter.export(log, folder, ScanProgress.NONE))
        .hasMessageContaining("is not empty");
  }
}
