package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.InvalidProtocolBufferException;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.roundtrip.system.deploy.Deployment.Instance;
import dev.roundtrip.system.deploy.Listener.Answer;
import dev.roundtrip.system.deploy.Listener.Call;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a shop's other systems see: webhooks, traces and metrics. */
class WatchedShopTest {
  private static final String SECRET = secret("the secret that is in use just now");
  private static final String NEXT_SECRET = secret("the secret that will replace it soon");

  private static Listener warehouse;
  private static Listener collector;
  private static Deployment deployment;
  private static Instance orders;
  private static Instance steps;

  private record Seen(String service, Span span) {}

  @BeforeAll
  static void start() throws IOException {
    warehouse = new Listener();
    collector = new Listener();
    deployment =
        Deployment.onOnePartition()
            .with("webhooks.url", warehouse.url() + "/hooks/?shop=1")
            .with("webhooks.secret", SECRET + "," + NEXT_SECRET)
            .with("tracing.url", collector.url())
            .with("tracing.headers", "x-team=orders");
    orders = deployment.start("order");
    steps = deployment.start("inventory", "payment", "shipping", "qa").ready();
    steps.shop().setStock("MUG", 1000);
  }

  @AfterAll
  static void stop() {
    deployment.close();
    warehouse.close();
    collector.close();
  }

  @Test
  void eachEndIsToldInTurnAndSigned() throws Exception {
    orders.shop().place(order("TOLD-1", "MUG", 2));
    orders.shop().post("/orders/TOLD-1/cancel", "").ok();
    orders.shop().place(unshippable(order("TOLD-2", "MUG", 1)));

    eventually().until(() -> told("TOLD-1"), List.of("order.completed", "order.cancelled")::equals);
    eventually().until(() -> told("TOLD-2"), List.of("order.failed")::equals);
    Call completed = calls(warehouse.taken, "TOLD-1").get(0);
    assertThat(completed.path()).isEqualTo("/hooks/?shop=1");
    assertThat(completed.json().at("/data/lines/0/quantity").asInt()).isEqualTo(2);
    assertThat(completed.json().at("/data/trackingCode").asText()).isNotEmpty();
    assertThat(completed.text()).doesNotContain("Test Customer", "100-0001", "pm_card");
    var headers = java.net.http.HttpHeaders.of(completed.headers(), (name, value) -> true);
    new Webhook(SECRET).verify(completed.text(), headers);
    new Webhook(NEXT_SECRET).verify(completed.text(), headers);
    assertThatThrownBy(() -> new Webhook(SECRET).verify(completed.text() + " ", headers))
        .isInstanceOf(WebhookVerificationException.class);
  }

  @Test
  void aDeadReceiverDelaysNoOrderAndMissesNothingAcrossARestart() {
    warehouse.answer = call -> new Answer(503, "");
    orders.shop().place(order("LATE-1", "MUG", 1));
    orders.shop().waiting().post("/orders/LATE-1/cancel", "").ok();
    assertThat(orders.shop().place(order("LATE-2", "MUG", 1)).get("status").asText())
        .isEqualTo("COMPLETED");
    eventually().until(() -> calls(warehouse.refused, "LATE-1").size() >= 2);
    eventually().until(() -> orders.metric("roundtrip_webhooks_waiting_orders") >= 2);

    deployment.stop(orders);
    warehouse.answer = call -> new Answer(200, "");
    orders = deployment.start("order").ready();

    eventually().until(() -> told("LATE-1"), List.of("order.completed", "order.cancelled")::equals);
    eventually().until(() -> told("LATE-2"), List.of("order.completed")::equals);
    assertThat(calls(warehouse.taken, "LATE-1").get(0).headers().get("webhook-id"))
        .isEqualTo(calls(warehouse.refused, "LATE-1").get(0).headers().get("webhook-id"));
  }

  @Test
  void aCancellationThatCameTooLateIsTold() {
    String shipment = orders.shop().place(order("LEFT-1", "MUG", 1)).get("shipmentId").asText();
    deployment.sandbox.post("/sandbox/labels/" + shipment + "/scan", "").ok();
    orders.shop().post("/orders/LEFT-1/cancel", "").ok();

    eventually()
        .until(() -> told("LEFT-1"), List.of("order.completed", "order.needs_attention")::equals);
    var view = calls(warehouse.taken, "LEFT-1").get(1).json().get("data");
    assertThat(view.get("status").asText()).isEqualTo("DISPATCHED");
    assertThat(view.get("cancelRefused").asBoolean()).isTrue();
  }

  @Test
  void aReceiverThatIsGoneStopsTheSendingUntilItIsResumed() {
    warehouse.answer = call -> new Answer(410, "");
    orders.shop().place(order("GONE-1", "MUG", 1));
    eventually().until(() -> orders.metric("roundtrip_webhooks_stopped") == 1);
    warehouse.answer = call -> new Answer(200, "");
    assertThat(orders.shop().get("/status/webhooks").ok().get("stopped").asBoolean()).isTrue();

    orders.shop().post("/webhooks/resume", "").ok();

    eventually().until(() -> told("GONE-1"), List.of("order.completed")::equals);
    assertThat(orders.metric("roundtrip_webhooks_stopped")).isZero();
  }

  @Test
  void aRefusedRefundIsToldAndShowsAsMoneyOwed() {
    deployment.sandbox.faults("{'refund': {'mode': 'refuse'}}");
    orders.shop().place(unshippable(order("OWED-1", "MUG", 1)).put("currency", "GBP"));
    eventually().until(() -> told("OWED-1").contains("order.needs_attention"));
    deployment.sandbox.faults("{}");

    assertThat(orders.metric("roundtrip_money_minor_units{currency=\"GBP\",state=\"owed\"}"))
        .isEqualTo(5000);
    assertThat(orders.metric("roundtrip_orders_needing_attention")).isEqualTo(1);
    assertThat(
            steps.metric(
                "roundtrip_provider_calls_total{operation=\"compensate\",outcome=\"refused\",step=\"payment\"}"))
        .isPositive();
    eventually().until(() -> orders.metric("roundtrip_oldest_open_order_seconds") >= 1);
  }

  @Test
  void everyAlertAndPanelQueriesMetricsAndLabelsThatAreServed() throws IOException {
    steps
        .shop()
        .post(
            "/questions/settings",
            """
            {"budget": {"amount": 5, "currency": "USD"}, "prices": [
              {"model": "sandbox", "currency": "USD", "input": 2, "cachedInput": 1, "output": 12}]}
            """)
        .ok();
    // Money has a metric only while some is held, so keep a charged order waiting for its label.
    deployment.sandbox.faults("{'label': {'mode': 'down'}}");
    orders.shop().post("/orders", order("ALERT-1", "MUG", 1)).ok();

    try {
      for (List<MetricQuery> queries : List.of(MetricQuery.ofAlerts(), MetricQuery.ofDashboard())) {
        eventually()
            .untilAsserted(
                () -> {
                  String scrape =
                      orders.shop().get("/metrics").text() + steps.shop().get("/metrics").text();
                  assertThat(queries).isNotEmpty().allSatisfy(each -> each.assertServedIn(scrape));
                });
      }
    } finally {
      deployment.sandbox.faults("{}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(roundtrip_order)                     | ''
          sum(roundtrip_orders{state="OPEN"})      | ''
          sum by (state) (roundtrip_orders)        | ''
          roundtrip_orders                         | {{ $labels.state }}
          sum(roundtrip_orders)                    | {{status}}
          """)
  void aQueryOfWhatIsNotServedIsCaught(String expression, String caption) {
    MetricQuery query = new MetricQuery(expression, caption);

    assertThatThrownBy(() -> query.assertServedIn("roundtrip_orders{status=\"OPEN\"} 1.0"))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void anOrderIsOneTraceAcrossTheServices() {
    orders.shop().place(unshippable(order("TRACE-1", "MUG", 1)));

    List<Seen> trace =
        eventually()
            .until(
                () -> spansOf("TRACE-1"),
                spans -> spans.size() == orders.shop().eventTypes("TRACE-1").size() + 1);
    assertThat(trace.stream().map(seen -> seen.span().getTraceId()).distinct()).hasSize(1);
    assertThat(trace.stream().map(seen -> seen.service() + " " + seen.span().getName()))
        .contains(
            "order-service order",
            "inventory-service Released",
            "payment-service Refunded",
            "shipping-service ShippingFailed");
    var ids = trace.stream().map(seen -> seen.span().getSpanId()).toList();
    assertThat(ids).doesNotHaveDuplicates();
    assertThat(trace)
        .filteredOn(seen -> !ids.contains(seen.span().getParentSpanId()))
        .singleElement()
        .matches(
            root ->
                root.span().getName().equals("order") && root.span().getParentSpanId().isEmpty());
    assertThat(collector.taken.get(0).path()).isEqualTo("/v1/traces");
    assertThat(collector.taken.get(0).headers().getFirst("x-team")).isEqualTo("orders");
  }

  private static List<Seen> spansOf(String orderId) throws InvalidProtocolBufferException {
    List<Seen> seen = new ArrayList<>();
    for (Call call : collector.taken) {
      for (var service : ExportTraceServiceRequest.parseFrom(call.body()).getResourceSpansList()) {
        String name =
            service.getResource().getAttributesList().stream()
                .filter(each -> each.getKey().equals("service.name"))
                .findFirst()
                .orElseThrow()
                .getValue()
                .getStringValue();
        service.getScopeSpansList().stream()
            .flatMap(scope -> scope.getSpansList().stream())
            .filter(
                span ->
                    span.getAttributesList().stream()
                        .anyMatch(each -> each.getValue().getStringValue().equals(orderId)))
            .forEach(span -> seen.add(new Seen(name, span)));
      }
    }
    return seen;
  }

  private static List<Call> calls(List<Call> all, String orderId) {
    return all.stream()
        .filter(call -> call.json().at("/data/orderId").asText().equals(orderId))
        .toList();
  }

  private static List<String> told(String orderId) {
    return calls(warehouse.taken, orderId).stream()
        .map(call -> call.json().get("type").asText())
        .toList();
  }

  private static String secret(String text) {
    return "whsec_" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
