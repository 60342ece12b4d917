package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.roundtrip.base.Json;
import dev.roundtrip.cli.Roundtrip;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The commands that a shop and its operator use, against a real {@code dev}. */
class CommandsTest {
  private static final String HEADER =
      "orderId,sku,quantity,unitPrice,currency,goods,paymentMethod\n";

  private record Run(int status, String out, String err) {
    JsonNode json() {
      return Json.read(out.getBytes(UTF_8), JsonNode.class);
    }
  }

  @AfterEach
  void clearFaults() {
    SHOP.faults("{}");
  }

  @Test
  void anImportPlacesAndStocksOnlyWhatAnEarlierOneDidNot() throws IOException {
    Path file =
        file(HEADER + "#im/1,IM-A,2,500,JPY,,\n#im/2,IM-A,3,500,JPY,,\n#im/1,POST,1,300,JPY,no,\n");
    Path half = file(HEADER + "#im/1,IM-A,2,500,JPY,,\n#im/1,POST,1,300,JPY,no,\n");
    assertThat(run("orders", "import", half, "--add-stock").status()).isZero();

    for (int placed : new int[] {1, 0}) {
      Run run = run("orders", "import", file, "--add-stock", "--json");

      assertThat(run.status()).isZero();
      assertThat(run.json().get("placed").asInt()).isEqualTo(placed);
      assertThat(run.json().get("alreadyPlaced").asInt()).isEqualTo(2 - placed);
      assertThat(run.json().get("units").asInt()).isEqualTo(6);
      assertThat(run.json().at("/charged/JPY").asInt()).isEqualTo(2800);
      assertThat(SHOP.ledger("charges", "#im/")).hasSize(2);
      assertThat(SHOP.stock("IM-A").get("onHand").asInt()).isEqualTo(5);
    }
    assertThat(run("orders", "show", "#im/1").out()).contains("COMPLETED", "1,300 JPY taken");
  }

  @Test
  void paidOrdersAreImportedOnceAndNobodyIsCharged() throws IOException {
    Path file =
        file(
            """
            orderId,sku,quantity,unitPrice,currency,status,shipped,paymentReference
            pd-1,PD-A,2,500,JPY,paid,,tx-1
            pd-2,PD-A,1,500,JPY,unpaid,,
            pd-3,PD-A,1,500,JPY,paid,yes,tx-3
            """);

    JsonNode plan = run("orders", "import", file, "--paid", "--dry-run", "--json").json();
    assertThat(plan.get("wouldCharge")).isEmpty();
    assertThat(plan.at("/paidElsewhere/JPY").asInt()).isEqualTo(1000);
    for (String placed : List.of("1 order\n", "0 orders; 1 placed before")) {
      Run run = run("orders", "import", file, "--paid", "--add-stock");

      assertThat(run.status()).isZero();
      assertThat(run.out())
          .containsSubsequence(
              placed, "1,000 JPY paid elsewhere", "pd-2", "unpaid", "pd-3", "shipped");
      assertThat(SHOP.ledger("charges", "pd-")).isEmpty();
      assertThat(SHOP.ledger("labels", "pd-")).hasSize(1);
      assertThat(SHOP.stock("PD-A").get("onHand").asInt()).isEqualTo(2);
    }
    assertThat(SHOP.view("pd-1").at("/references/paymentReference").asText()).isEqualTo("tx-1");
  }

  @Test
  void aMalformedFileAndADryRunPlaceNothing() throws IOException {
    String sound = HEADER + "dry-1,DRY-A,1,500,JPY,,\n";
    Run malformed =
        run("orders", "import", file(sound + "dry-2,DRY-A,two,500,JPY,,\n"), "--add-stock");
    Run dry = run("orders", "import", file(sound), "--dry-run");

    assertThat(malformed.status()).isEqualTo(2);
    assertThat(malformed.err()).contains("line 3", "Nothing was imported.");
    assertThat(dry.out()).contains("500 JPY", "1 SKU (DRY-A)");
    assertThat(SHOP.get("/orders/dry-1").status()).isEqualTo(404);
    assertThat(SHOP.get("/stock/DRY-A").status()).isEqualTo(404);
  }

  @Test
  void failedAndConflictingOrdersAreNamed() throws IOException {
    SHOP.place(Shop.order("bad-2", "NO-SUCH", 1));
    Path file =
        file(
            HEADER
                + "bad-1,BAD-A,1,500,JPY,,"
                + Shop.DECLINED_CARD
                + "\nbad-2,BAD-A,1,500,JPY,,\n");

    Run run = run("orders", "import", file, "--add-stock");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .containsSubsequence("Failed", "bad-1  payment: declined", "Refused", "bad-2");
  }

  @Test
  void realProvidersAreNotChargedWithoutAYes() throws IOException {
    HttpServer real =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    real.createContext(
        "/status/steps/payment",
        call -> {
          call.sendResponseHeaders(200, 0);
          call.getResponseBody().write("{\"sandbox\": false}".getBytes(UTF_8));
          call.close();
        });
    real.start();
    String payment = "--set=services.payment=http://127.0.0.1:" + real.getAddress().getPort();
    Path file = file(HEADER + "real-1,FEE,1,500,JPY,no,pm_card_visa\n");
    InputStream keyboard = System.in;
    try {
      System.setIn(new ByteArrayInputStream("n\n".getBytes(UTF_8)));
      Run declined = run("orders", "import", file, payment);
      assertThat(declined.err()).contains("500 JPY", "Go on?", "Nothing was imported.");
      assertThat(run("orders", "import", file, payment, "--yes", "--add-stock").status())
          .isEqualTo(2);
      assertThat(SHOP.get("/orders/real-1").status()).isEqualTo(404);

      assertThat(run("orders", "import", file, payment, "--yes").status()).isZero();
      assertThat(SHOP.ledger("charges", "real-1")).hasSize(1);
      assertThat(SHOP.ledger("labels", "real-1")).isEmpty();
    } finally {
      System.setIn(keyboard);
      real.stop(0);
    }
  }

  @Test
  void stockIsImportedSetAndListed() throws IOException {
    Path file = file("商品コード;在庫数;tracked\nst-湯のみ;1 200;\nst-PDF;;no\n");
    assertThat(run("stock", "import", file).out()).contains("2 SKUs: 1,200 units");
    assertThat(run("stock", "import", file("sku,onHand\nst-X,1\nst-X,2")).err())
        .contains("also on line 2");
    assertThat(run("stock", "set", "st-A/B", "7").status()).isZero();

    assertThat(
            run("stock", "list", "--prefix=st-")
                .out()
                .lines()
                .skip(1)
                .map(line -> line.replaceAll(" +", " ")))
        .containsExactly("st-A/B 7 7 0 0", "st-PDF not tracked", "st-湯のみ 1,200 1,200 0 0");
    assertThat(
            run("stock", "list", "--prefix=st-", "--all", "--json").json().findValuesAsText("sku"))
        .containsExactly("st-A/B", "st-PDF", "st-湯のみ");
    assertThat(run("stock", "list", "--prefix=st-", "--limit=2", "--json").json().get("stock"))
        .hasSize(2);
    assertThat(run("stock", "list", "--prefix=st-none", "--all").out()).startsWith("No stock.");
  }

  @Test
  void aStockImportNamesTheSkusThatItLeavesShort() throws IOException {
    SHOP.setStock("LOW-A", 5);
    SHOP.place(Shop.order("low-1", "LOW-A", 3));
    Path file = file("sku,onHand\nLOW-A,1\nLOW-B,1\n");

    assertThat(run("stock", "import", file).out())
        .contains("LOW-A  main  2 units short of what orders hold")
        .doesNotContain("LOW-B");
    assertThat(run("stock", "import", file, "--json").json().at("/short/0/units").asInt())
        .isEqualTo(2);
    SHOP.setStock("LOW-A", 5);
  }

  @Test
  void aStuckRefundShowsInStatusUntilItIsRetriedOrSettled() {
    SHOP.setStock("STUCK-A", 2);
    SHOP.faults("{'refund': {'mode': 'refuse'}}");
    for (String orderId : List.of("owed-1", "owed-2")) {
      SHOP.place(Shop.unshippable(Shop.order(orderId, "STUCK-A", 1)));
      SHOP.awaitView(orderId, view -> view.get("needsAttention").asBoolean());
    }
    Run status = run("status");
    assertThat(status.status()).isEqualTo(1);
    assertThat(status.out()).contains("owed to customers", "owed-2, 5,000 JPY: payment stuck");

    assertThat(run("orders", "settle", "owed-2", "--reference=transfer-7").status()).isZero();
    SHOP.faults("{}");
    assertThat(run("orders", "retry", "--all", "--prefix=owed-", "--dry-run").out())
        .contains("Would retry 1 order, worth 5,000 JPY.");
    assertThat(SHOP.view("owed-1").get("needsAttention").asBoolean()).isTrue();
    assertThat(run("orders", "retry", "--all", "--prefix=owed-").status()).isZero();

    assertThat(SHOP.view("owed-1").get("outstanding")).isEmpty();
    assertThat(run("orders", "show", "owed-2").out()).contains("transfer-7");
  }

  @Test
  void anOrderGoesThroughItsWholeLifeByCommands() throws IOException {
    SHOP.setStock("LIFE-A", 10);
    SHOP.place(Shop.order("life-1", "LIFE-A", 5).put("amount", 5000).put("currency", "GBP"));
    Path label = Folders.next().resolve("label.png");

    assertThat(onLife("orders refund --amount=5.00").err()).contains("--id");
    assertThat(onLife("orders refund --id=r1 --amount=500").err())
        .contains("not clear", "1,234.50");
    succeeds("orders refund --id=r1 --amount=5.00", "orders refund --id=r1 --minor-units=500");
    assertThat(onLife("orders refund --id=r1 --amount=6.00").status()).isEqualTo(2);
    succeeds(
        "orders cancel-lines --id=c1 --line=LIFE-A=1 --amount=10.00",
        "orders address --id=a1 --name=Ada --line1=2-2 --city=Osaka --postal-code=530-0001 --country=JP",
        "parcels void --id=1",
        "parcels pack --id=p1 --line=LIFE-A=3 --weight-grams=900",
        "parcels label --id=p1 --output=" + label);
    assertThat(Files.readAllBytes(label)).containsSequence("PNG".getBytes(UTF_8));
    assertThat(onLife("parcels dispatch --id=p1").status()).isEqualTo(2);
    succeeds(
        "parcels dispatch --id=p1 --revision=3",
        "orders dispatch --revision=3 --carrier=Yamato --tracking-code=Y-1",
        "returns announce --id=t1 --line=LIFE-A=4 --amount=30.00",
        "returns cancel --id=t1",
        "returns announce --id=t2 --line=LIFE-A=2 --amount=20.00 --label",
        "returns label --id=t2 --output=" + label);

    SHOP.faults("{'refund': {'mode': 'refuse'}}");
    assertThat(onLife("returns receive --id=t2 --restock=LIFE-A=1 --amount=15.00").status())
        .isEqualTo(1);
    assertThat(onLife("orders refund --id=r2 --amount=1.00").status()).isEqualTo(1);
    assertThat(run("orders", "list", "--prefix=life-").out())
        .contains("payment for t2: needs attention");
    assertThat(onLife("orders show").out()).contains("orders retry --part t2");
    SHOP.faults("{}");
    onLife("orders settle --part=r2 --reference=bank-9");
    succeeds("orders retry --part=t2");

    assertThat(SHOP.view("life-1").at("/money/refunded").asInt()).isEqualTo(3100);
    assertThat(SHOP.ledger("refunds", "life-1"))
        .extracting(refund -> refund.get("amount").asInt())
        .containsExactlyInAnyOrder(500, 1000, 1500);
    assertThat(SHOP.available("LIFE-A")).isEqualTo(7);
    assertThat(onLife("orders show").out().replaceAll(" +", " "))
        .containsSubsequence(
            "life-1 DISPATCHED",
            "50.00 GBP taken",
            "[r1] 5.00 GBP returned",
            "[c1] 10.00 GBP returned",
            "[t2] 15.00 GBP returned",
            "p1 DISPATCHED main LIFE-A × 3",
            "Yamato Y-1",
            "t1 CANCELLED return",
            "refunded 31.00 GBP");
  }

  private static Run onLife(String command) {
    return run((Object[]) (command + " life-1").split(" ", -1));
  }

  private static void succeeds(String... commands) {
    for (String command : commands) {
      Run run = onLife(command);
      assertThat(run.status()).as("%s: %s", command, run).isZero();
    }
  }

  @Test
  void ordersAreDispatchedCancelledAndErased() {
    SHOP.setStock("ACT-A", 3);
    Stream.of("act-1", "act-2", "act-3")
        .forEach(id -> SHOP.place(Shop.order(id, "ACT-A", 1).put("customer", "act@example.com")));

    assertThat(run("orders", "dispatch", "act-1").out()).contains("DISPATCHED");
    assertThat(run("orders", "cancel", "--all").err()).contains("needs a filter");
    Run late = run("orders", "cancel", "act-1", "act-2");
    assertThat(late.status()).isEqualTo(2);
    assertThat(late.err()).contains("act-1: The order has been dispatched");
    assertThat(late.out()).contains("act-2", "CANCELLED");
    assertThat(
            run("orders", "cancel", "--all", "--prefix=act-", "--json")
                .json()
                .findValuesAsText("orderId"))
        .containsExactly("act-3");

    assertThat(run("orders", "list", "--prefix=act-", "--status=cancelled").out()).hasLineCount(3);
    assertThat(run("orders", "erase", "--customer=act@example.com").out()).contains("3 orders");
  }

  @Test
  void aTransferIsAwaitedRecordedAndRepaidByHand() {
    SHOP.setStock("TR-A", 1);
    SHOP.waiting().post("/orders", paidBy("transfer", "tr-1", "TR-A")).ok();

    assertThat(run("orders", "list", "--awaiting", "--prefix=tr-").out())
        .contains("tr-1", "waiting for the buyer to pay, until");
    assertThat(run("status").out()).contains("for the buyer to pay", "awaited from buyers");
    assertThat(SHOP.get("/metrics").text())
        .contains("state=\"awaited\"")
        .containsPattern("roundtrip_orders_awaiting_buyer [1-9]");

    assertThat(run("orders", "paid", "tr-1", "--reference=bank-1").out()).contains("COMPLETED");
    assertThat(run("orders", "paid", "tr-1", "--reference=bank-2").status()).isEqualTo(2);
    assertThat(run("orders", "list", "--awaiting", "--prefix=tr-").out()).startsWith("No orders.");

    Run cancelled = run("orders", "cancel", "tr-1");
    assertThat(cancelled.status()).isEqualTo(1);
    assertThat(cancelled.out()).contains("to be refunded by hand");
    assertThat(run("orders", "show", "tr-1").out())
        .contains("5,000 JPY received", "Pay it back yourself");
    assertThat(run("orders", "settle", "tr-1", "--reference=bank-3").status()).isZero();
  }

  @Test
  void aBuyersPaymentIsCheckedAuthorisedAndCapturedAtDispatch() {
    SHOP.setStock("AU-A", 1);
    ObjectNode order = paidBy("buyer", "au-1", "AU-A");
    order.withObject("/payment").put("capture", "dispatch");
    String paymentId = SHOP.waiting().post("/orders", order).ok().get("paymentId").asText();
    assertThat(run("orders", "check", "au-1").out()).contains("The order waits for its buyer");
    SHOP.post("/sandbox/payments/" + paymentId + "/pay", Map.of("paymentMethod", "pm_card_visa"))
        .ok();

    assertThat(run("orders", "check", "au-1").status()).isZero();
    SHOP.awaitView("au-1", view -> view.get("status").asText().equals("COMPLETED"));
    assertThat(run("orders", "list", "--prefix=au-").out()).contains("authorised, not yet charged");
    assertThat(run("status").out()).contains("authorised, and not yet charged");

    assertThat(run("orders", "dispatch", "au-1").out()).contains("DISPATCHED");
    assertThat(run("orders", "show", "au-1").out())
        .containsSubsequence("authorised, not yet taken", "5,000 JPY taken", "Dispatched");
  }

  @Test
  void aCaptureThatStaysOpenDoesNotHideTheParcelsThatWereAccepted() throws IOException {
    SHOP.setStock("GO-A", 1);
    String view =
        SHOP.place(Shop.order("go-1", "GO-A", 1)).toString().replace("COMPLETED", "DISPATCHED");
    // It sends no Retry-After, so the client gives up at once and not after a minute.
    HttpServer orders =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    orders.createContext(
        "/orders",
        call -> {
          boolean open = call.getRequestURI().getPath().contains("stay-1");
          call.sendResponseHeaders(open ? 503 : 200, 0);
          call.getResponseBody()
              .write(
                  (open ? "{\"status\": 503, \"detail\": \"Keep the parcel.\"}" : view)
                      .getBytes(UTF_8));
          call.close();
        });
    orders.start();
    try {
      Run run =
          run(
              "orders",
              "dispatch",
              "stay-1",
              "go-1",
              "--set=services.order=http://127.0.0.1:" + orders.getAddress().getPort());

      assertThat(run.status()).isEqualTo(3);
      assertThat(run.err()).contains("stay-1: Keep the parcel.");
      assertThat(run.out()).contains("go-1", "DISPATCHED").doesNotContain("stay-1");
    } finally {
      orders.stop(0);
    }
  }

  private static ObjectNode paidBy(String mode, String orderId, String sku) {
    ObjectNode order = Shop.order(orderId, sku, 1);
    order.remove("paymentMethod");
    order.putObject("payment").put("mode", mode);
    return order;
  }

  @Test
  void aPausedStepShowsWhatWaitsOnIt() {
    SHOP.setStock("PAUSE-A", 1);
    try {
      assertThat(run("pause", "payment").out()).contains("paused by");
      SHOP.post("/orders", Shop.order("pause-1", "PAUSE-A", 1)).ok();
      Shop.eventually()
          .untilAsserted(
              () -> assertThat(run("status").out()).contains(" on payment for up to", "paused by"));
    } finally {
      assertThat(run("resume", "payment").status()).isZero();
    }
    SHOP.awaitView("pause-1", view -> view.get("status").asText().equals("COMPLETED"));
    assertThat(run("pause", "inventory").status()).isEqualTo(2);
  }

  @Tag("heavy")
  @Test
  void theDemoUnwindsItsFailuresAndBalancesItsBooks() {
    try (RoundtripProcess demo = RoundtripProcess.start("demo", "--set=payment.deadline=4s")) {
      assertThat(demo.exitStatus()).as(demo.output()).isZero();
      assertThat(demo.output())
          .contains("68 questions made 17 calls")
          .containsSubsequence(
              "ORD-001  COMPLETED",
              "declined",
              "ShippingFailed",
              "Refunded",
              "Released",
              "✓ The first card is declined",
              "ORD-004  COMPLETED",
              "outcome unknown",
              "The books balance.");
    }
  }

  private static Path file(String text) throws IOException {
    return Files.writeString(Folders.next().resolve("file.csv"), text);
  }

  private static Run run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--url", SHOP.url()))
            .map(Object::toString)
            .toArray(String[]::new);
    int status = Roundtrip.run(new PrintWriter(out, true), new PrintWriter(err, true), all);
    return new Run(status, out.toString(), err.toString());
  }
}
