package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Json;
import dev.roundtrip.benchmarks.Benchmarks;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That the benchmarks run and judge. How fast they find things is no test's business. */
class BenchmarksTest {
  @Test
  void bothLoopsLeaveTheBooksBalancedAndCanBePlotted(@TempDir Path folder) throws Exception {
    String json =
        run(
            "orders",
            "--url",
            SharedDev.DEV.url(),
            "--json",
            "--warmup=0",
            "--seconds=1",
            "--skus=20",
            "--stock=hot",
            "--connections=24",
            "--rate=20");

    assertThat(Json.MAPPER.readTree(json).findValuesAsText("loop"))
        .containsExactly("CLOSED", "OPEN");
    assertThat(SharedDev.SHOP.ledger("refunds", "B")).isNotEmpty();

    String svg = run("plot", Files.writeString(folder.resolve("orders.json"), json).toString());
    var picture =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(Files.writeString(folder.resolve("plot.svg"), svg).toFile());
    assertThat(picture.getElementsByTagName("circle").getLength()).isEqualTo(4);
  }

  @Test
  void wholeLivesEndWithTheirRefundsAndAgreeWithTheLedger() throws Exception {
    String json =
        run(
            "lives",
            "--url",
            SharedDev.DEV.url(),
            "--json",
            "--warmup=0",
            "--seconds=1",
            "--connections=4");

    assertThat(Json.MAPPER.readTree(json).findValuesAsText("series"))
        .containsExactly("whole lives");
    assertThat(SharedDev.SHOP.get("/stock/LIFE").ok().get("onHand").asLong())
        .isLessThan(1_000_000_000);
  }

  @Test
  void theFloorPassesOrdersRoundItsOwnBrokerAndLeavesNothing(@TempDir Path folder)
      throws Exception {
    String json = run("floor", "--data", folder.toString(), "--json", "--warmup=1", "--seconds=2");

    assertThat(Json.MAPPER.readTree(json).findValuesAsText("series"))
        .containsExactly("Kafka alone");
    assertThat(folder).isEmptyDirectory();
  }

  private static String run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Benchmarks.run(new PrintWriter(out, true), new PrintWriter(err, true), arguments);
    assertThat(status).as(err.toString()).isZero();
    return out.toString();
  }
}
