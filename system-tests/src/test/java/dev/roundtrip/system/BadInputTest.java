package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.server.DataFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is refused is refused with its cause, and places nothing. */
class BadInputTest {
  private static final String GOOD = order("wrong-1", "MUG", 2).toString();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "quantity":2          | "quantity":-2                   | lines[0].quantity       | from 1 to 10000000
          "quantity":2          | "quantity":0                    | lines[0].quantity       | from 1 to 10000000
          "quantity":2          | "quantity":1.5                  | lines[0].quantity       | whole number
          "quantity":2          | "quantity":"2"                  | lines[0].quantity       | whole number
          "quantity":2          | "quantity":9223372036854775807  | lines[0].quantity       | from 1 to 10000000
          "amount":5000         | "amount":99999999999999999999   | amount                  | from 0 to
          "amount":5000         | "amount":-1                     | amount                  | from 0 to
          "amount":5000         | "amount":50.00                  | amount                  | whole number
          "amount":5000,        | ''                              | amount                  | is missing
          "amount":5000         | "ammount":5000                  | ammount                 | not a known field
          "JPY"                 | "YEN"                           | currency                | ISO 4217
          "JPY"                 | "XXX"                           | currency                | ISO 4217
          "JP"                  | "Japan"                         | shippingAddress.country | ISO 3166
          "city":"Tokyo",       | ''                              | shippingAddress.city    | is missing
          "pm_card_visa"        | null                            | paymentMethod           | is missing
          "wrong-1"             | " "                             | orderId                 | must not be empty
          "wrong-1"             | "a\\u001bb"                     | orderId                 | control characters
          "wrong-1"             | "a\\ud800"                      | orderId                 | valid Unicode
          {"sku":"MUG","quantity":2} | ''                         | lines                   | 1 to 10000
          """)
  void aWrongFieldIsNamed(String good, String bad, String field, String cause) {
    Shop.Answer answer = SHOP.post("/orders", GOOD.replace(good, bad));

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.headers().firstValue("Content-Type")).contains("application/problem+json");
    assertThat(answer.json().get("field").asText()).isEqualTo(field);
    assertThat(answer.json().get("detail").asText()).contains(cause);
    assertThat(SHOP.get("/orders/wrong-1").status()).isEqualTo(404);
  }

  static Stream<String> notOneJsonObject() {
    return Stream.of(
        "",
        "{",
        "[]",
        "null",
        GOOD + GOOD,
        GOOD.replace("{\"orderId", "{\"amount\":1,\"orderId"),
        "[".repeat(100_000),
        "{\"amount\":1e99999999999}");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("notOneJsonObject")
  void aBodyThatIsNotOneJsonObjectIsRefused(String body) {
    Shop.Answer answer = SHOP.post("/orders", body);

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.text()).contains("JSON");
  }

  @Test
  void anOversizedBodyIsRefusedBeforeItIsRead() throws IOException {
    assertThat(
            statusLine(
                "POST /orders HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3000000\r\n\r\n"))
        .contains("413");
  }

  @Test
  void anOrderSentAsAFormIsStillReadAsJson() {
    SHOP.setStock("FORM", 1000);
    var order = order("form-1", "FORM", 1);
    IntStream.range(0, 500)
        .forEach(
            line -> order.withArray("lines").addObject().put("sku", "FORM").put("quantity", 1));

    // This is what curl -d says it sends.
    JsonNode view =
        SHOP.with("Content-Type", "application/x-www-form-urlencoded")
            .place(order.put("customer", "100%&"));

    assertThat(view.get("status").asText()).isEqualTo("COMPLETED");
  }

  @ParameterizedTest
  @CsvSource({
    "Origin, https://example.com",
    "Origin, null",
    "Origin, http://127.0.0.1:1",
    "Sec-Fetch-Site, cross-site"
  })
  void aRequestMadeByAnotherWebSiteIsRefused(String header, String value) {
    assertThat(SHOP.with(header, value).post("/orders", GOOD).status()).isEqualTo(403);
    assertThat(SHOP.with(header, value).get("/orders").status()).isEqualTo(403);
  }

  @Test
  void anotherSitesNameForThisMachineIsRefused() throws IOException {
    assertThat(statusLine("GET /orders HTTP/1.1\r\nHost: shop.example\r\n\r\n")).contains("403");
    assertThat(SHOP.with("Origin", SHOP.url()).get("/orders").status()).isEqualTo(200);
  }

  @Test
  void heldStockStaysTrackedAndNoStockGoesBelowZero() {
    SHOP.setStock("HELD", 5);
    SHOP.place(order("held-1", "HELD", 3));

    assertThat(SHOP.put("/stock/HELD", Map.of("tracked", false)).status()).isEqualTo(409);
    assertThat(
            SHOP.post(
                    "/stock/HELD/adjustments", Map.of("id", "a", "change", -6, "reason", "broken"))
                .status())
        .isEqualTo(409);
    assertThat(SHOP.put("/stock/HELD", Map.of("onHand", -1)).status()).isEqualTo(400);
    assertThat(SHOP.available("HELD")).isEqualTo(2);
  }

  @Tag("heavy")
  @Test
  void aBusyPortGetsOneClearLine() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = busy.getLocalPort();
      assertThat(refusal("dev", "--data", Folders.next(), "--port", port, "--kafka-port", 0))
          .startsWith("Port " + port)
          .endsWith("--port.");
      assertThat(refusal("dev", "--data", Folders.next(), "--port", 0, "--kafka-port", port))
          .startsWith("Port " + port)
          .endsWith("--kafka-port.");
    }
  }

  @Test
  void aDataFolderInUseGetsOneClearLine() {
    Path folder = Folders.next();
    try (DataFolder claimed = DataFolder.claim(folder)) {
      assertThat(refusal("dev", "--data", claimed.resolve(""), "--port", 0, "--kafka-port", 0))
          .contains("is in use by another Roundtrip");
    }
  }

  private static String refusal(Object... arguments) {
    try (RoundtripProcess process = RoundtripProcess.start(arguments)) {
      assertThat(process.exitStatus()).isEqualTo(2);
      assertThat(process.output()).hasLineCount(1);
      return process.output().strip();
    }
  }

  private static String statusLine(String request) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(SHOP.url()).getPort())) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readNBytes(12), UTF_8);
    }
  }
}
