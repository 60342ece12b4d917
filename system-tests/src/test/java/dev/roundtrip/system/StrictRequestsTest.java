package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a request says is understood or refused, and never ignored. */
class StrictRequestsTest {
  @ParameterizedTest
  @CsvSource({"cancel, lines[0].quantity", "dispatch, lines"})
  void aCommandForSomeLinesDoesNotActOnTheWholeOrder(String command, String field) {
    String id = "strict-" + command;
    SHOP.setStock(id, 5);
    SHOP.place(order(id, id, 2));
    String path = "/orders/" + id + "/" + command;

    Shop.Answer answer = SHOP.post(path, Map.of("lines", List.of(Map.of("sku", id))));

    assertRefused(answer, field);
    assertThat(SHOP.view(id).get("status").asText()).isEqualTo("COMPLETED");
    SHOP.post(path, "{}").ok();
  }

  @ParameterizedTest
  @CsvSource({
    "location=us, location",
    "warehouse=, warehouse",
    "warehouse=main&warehouse=us, warehouse"
  })
  void aCountForAnUnclearWarehouseChangesNone(String query, String field) {
    SHOP.setStock("STRICT", 5);

    assertRefused(SHOP.put("/stock/STRICT?" + query, Map.of("onHand", 9)), field);
    assertThat(SHOP.available("STRICT")).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "buyer=u, buyer",
    "status=, status",
    "q=%23, q",
    "from=soon, from",
    "from=2027-02&to=2027-01, to",
    "zone=Mars, zone",
    "standing=STUCK, standing",
    "money=NONE, money"
  })
  void aFilterThatIsNotUnderstoodListsNothing(String query, String field) {
    assertRefused(SHOP.get("/orders?" + query), field);
  }

  @Test
  void anEmptyPrefixAndCursorMeanTheWholeList() {
    assertThat(SHOP.get("/stock?prefix=&after=").ok().has("stock")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait", "wait=soon", "wait=-1", "wait=2m", "wait=1.5", "wait=1, wait=9"})
  void aWaitThatCannotBeReadPlacesNothing(String prefer) {
    assertRefused(
        SHOP.with("Prefer", prefer).post("/orders", order("strict-wait", "MUG", 1)), "Prefer");
    assertThat(SHOP.get("/orders/strict-wait").status()).isEqualTo(404);
  }

  @Test
  void anotherProtocolKeepsItsOwnParameters() {
    assertThat(SHOP.get("/registry/subjects?deleted=false").ok()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"XK, 10000, 202", "QA, , 202", "HK, , 202", "JP, , 400"})
  void aPostalCodeIsNeededOnlyWhereTheCountryHasThem(String country, String code, int status) {
    ObjectNode order = order("strict-" + country, "STRICT-NONE", 1);
    order.withObjectProperty("shippingAddress").put("country", country).put("postalCode", code);

    assertThat(SHOP.post("/orders", order).status()).isEqualTo(status);
  }

  @Test
  void stalledAndTricklingUploadsTimeOutAndGiveTheirRoomBack() throws IOException {
    List<Socket> uploads = new ArrayList<>();
    uploads.add(upload("/console/sign-in"));
    for (int each = 0; each < 8; each++) {
      uploads.add(upload("/orders"));
    }
    Socket trickling = uploads.get(8);
    Shop.eventually()
        .atMost(java.time.Duration.ofSeconds(40))
        .until(
            () -> {
              if (trickling.getInputStream().available() > 0) {
                return true;
              }
              trickling.getOutputStream().write(' ');
              return false;
            });

    for (Socket upload : uploads) {
      try (upload) {
        assertThat(upload.getInputStream().readNBytes(12)).asString(UTF_8).endsWith("408");
      }
    }
    assertRefused(SHOP.post("/orders", " ".repeat(2_000_000) + "{}"), "orderId");
  }

  private static Socket upload(String path) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(SHOP.url()).getPort());
    socket.setSoTimeout(60_000);
    String head = "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2097152\r\n\r\n";
    socket.getOutputStream().write(head.formatted(path).getBytes(UTF_8));
    return socket;
  }

  private static void assertRefused(Shop.Answer answer, String field) {
    assertThat(answer.status()).as(answer.text()).isEqualTo(400);
    assertThat(answer.json().get("field").asText()).isEqualTo(field);
  }
}
