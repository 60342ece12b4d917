package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.TwoWarehouses;
import dev.roundtrip.system.deploy.Deployment.Instance;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two instances of each service on six partitions. */
class SeveralInstancesTest {
  private static Deployment deployment;
  private static Instance east;
  private static Instance west;

  @BeforeAll
  static void start() {
    deployment = new Deployment(TestKafka.ADDRESS);
    startBothWithEmptyDisks();
  }

  private static void startBothWithEmptyDisks() {
    var first = CompletableFuture.supplyAsync(() -> deployment.start(Deployment.ORDER_SERVICES));
    west = deployment.start(Deployment.ORDER_SERVICES);
    east = first.join();
    for (String service : Deployment.ORDER_SERVICES) {
      String owned = "roundtrip_partitions_owned{group=\"" + service + "-service\"}";
      eventually()
          .until(
              () ->
                  east.metric(owned) > 0
                      && west.metric(owned) > 0
                      && east.metric(owned) + west.metric(owned) == 6);
    }
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @Test
  void aDayAddsUpAndDoesSoAgainAfterEveryDiskIsLost() {
    Day day = new Day("DAY-");
    day.stockUp(east.shop());
    east.shop().placeAll(Stream.generate(day::next).limit(60));
    west.shop().placeAll(Stream.generate(day::next).limit(60));
    day.check(west.shop(), west.shop(), deployment.sandbox);
    JsonNode listed = east.shop().get("/orders?limit=1000").ok();
    assertThat(west.shop().get("/orders?limit=1000").ok()).isEqualTo(listed);

    deployment.stopAll();
    startBothWithEmptyDisks();

    assertThat(east.shop().get("/orders?limit=1000").ok()).isEqualTo(listed);
    east.shop().placeAll(Stream.generate(day::next).limit(10));
    day.check(east.shop(), east.shop(), deployment.sandbox);
    assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");
  }

  @Test
  void anOrderHoldsInBothOfItsWarehousesOrInNeither() {
    TwoWarehouses.holdInBothOrNeither(east.shop(), deployment.sandbox);
  }

  @Test
  void fiftyBuyersOfTheLastUnitGiveOneSale() {
    east.shop().setStock("LAST", 1);

    List<String> ends =
        IntStream.range(0, 50)
            .mapToObj(
                buyer ->
                    (buyer % 2 == 0 ? east : west)
                        .shop()
                        .waiting()
                        .send("POST", "/orders", order("LAST-" + buyer, "LAST", 1)))
            .toList()
            .stream()
            .map(answer -> answer.join().ok())
            .map(view -> view.path("reason").asText(view.get("status").asText()))
            .toList();

    assertThat(ends).containsOnly("COMPLETED", "OUT_OF_STOCK").containsOnlyOnce("COMPLETED");
    assertThat(deployment.sandbox.ledger("charges", "LAST-")).hasSize(1);
    assertThat(west.shop().available("LAST")).isZero();
  }

  @Test
  void anOrderWhoseAnswerWasDroppedIsSentAgainAnywhereAndChargedOnce() throws IOException {
    west.shop().setStock("AGAIN", 10);
    JsonNode order = order("AGAIN-1", "AGAIN", 1);
    try (Socket impatient =
        new Socket(InetAddress.getLoopbackAddress(), east.server().host().port())) {
      impatient
          .getOutputStream()
          .write(
              String.format(
                      "POST /orders HTTP/1.1\r\nHost: shop\r\nPrefer: wait=30\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s",
                      Deployment.STOREFRONT, order.toString().length(), order)
                  .getBytes(UTF_8));
      eventually().until(() -> west.shop().get("/orders/AGAIN-1").status() == 200);
    }

    assertThat(west.shop().place(order)).isEqualTo(east.shop().place(order));
    assertThat(deployment.sandbox.ledger("charges", "AGAIN-")).hasSize(1);
    assertThat(east.shop().available("AGAIN")).isEqualTo(9);
  }

  @Test
  void anOperatorsNameIsRecordedWhicheverInstanceIsAsked() {
    east.shop().setStock("NAMED", 10);
    for (int number = 0; number < 6; number++) {
      String orderId = "NAMED-" + number;
      east.shop().place(order(orderId, "NAMED", 1));
      west.shop().waiting().post("/orders/" + orderId + "/cancel", "").ok();

      assertThat(Shop.each(east.shop().get("/orders/" + orderId + "/events").ok().get("events")))
          .filteredOn(event -> event.get("type").asText().equals("CancelRequested"))
          .extracting(event -> event.get("by").asText())
          .containsExactly("ada");
    }
  }
}
