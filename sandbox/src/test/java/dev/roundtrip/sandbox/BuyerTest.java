package dev.roundtrip.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.BankEvent.EventType;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.OnOneSandbox;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The people whom the sandbox plays, through its routes and on its page. */
class BuyerTest extends OnOneSandbox {
  private final Bank bank = rig.sandbox.bank();
  private final String orderId = "<script>\"" + Job.newId();
  private String id = "";

  @Test
  void aDeclineAndAFailedChallengeLeaveThePaymentOpen() {
    open(Capture.AUTOMATIC);

    assertThat(pay("pm_card_chargeDeclined")).isEqualTo("requires_payment_method");
    assertThat(pay("pm_card_authenticationRequired")).isEqualTo("requires_action");
    assertThat(play("fail", "")).isEqualTo("requires_payment_method");
    assertThat(ledger("charges", "amount")).isEmpty();
    pay("pm_card_authenticationRequired");
    assertThat(play("complete", "")).isEqualTo("succeeded");
    assertRefused("pay", "{'paymentMethod': 'pm_card_visa'}");
    assertThat(ledger("charges", "amount")).containsExactly("5000");
    assertThat(events())
        .containsExactly(
            EventType.ATTEMPT_FAILED,
            EventType.ACTION_REQUIRED,
            EventType.ATTEMPT_FAILED,
            EventType.ACTION_REQUIRED,
            EventType.SUCCEEDED);
  }

  @Test
  void theTenthFailureCancelsThePayment() {
    open(Capture.AUTOMATIC);
    for (int i = 0; i < 9; i++) {
      assertThat(pay("pm_card_chargeDeclined")).isEqualTo("requires_payment_method");
    }

    assertThat(pay("pm_card_chargeDeclined")).isEqualTo("canceled");
    assertRefused("pay", "{'paymentMethod': 'pm_card_visa'}");
  }

  @Test
  void anAuthorisationIsNoChargeAndLapsesAfterAWeek() {
    open(Capture.MANUAL_FOR_CARDS);

    assertThat(pay("pm_card_visa")).isEqualTo("requires_capture");
    rig.advance("167h");
    assertThat(ledger("authorisations", "status")).containsExactly("open");
    assertThat(events()).containsExactly(EventType.AUTHORISED);
    rig.advance("1h");
    assertThat(ledger("authorisations", "status")).containsExactly("released");
    assertThat(events()).containsExactly(EventType.AUTHORISED, EventType.CANCELLED);
    assertThatThrownBy(() -> bank.capture(payment(), null)).isInstanceOf(ProviderRefusal.class);
    assertThat(ledger("charges", "amount")).isEmpty();
  }

  @Test
  void whatIsCapturedNeverLapsesAndBoundsTheRefunds() {
    open(Capture.MANUAL);
    pay("pm_card_visa");
    bank.capture(payment(), 3000L);
    rig.advance("200h");

    play("refund", "{'amount': 2000}");
    assertRefused("refund", "{'amount': 1001}");
    play("refund", "");
    assertRefused("refund", "");
    assertThat(ledger("authorisations", "status")).containsExactly("captured");
    assertThat(ledger("charges", "amount")).containsExactly("3000");
    assertThat(ledger("refunds", "amount")).containsExactly("2000", "1000");
    assertThat(events())
        .containsExactly(
            EventType.AUTHORISED,
            EventType.SUCCEEDED,
            EventType.REFUND_CREATED,
            EventType.REFUND_CREATED);
  }

  @Test
  void aVoucherCanBePaidJustAfterItsExpiryAndNotCancelledMeanwhile() {
    open(Capture.MANUAL_FOR_CARDS);
    assertThat(pay("pm_konbini")).isEqualTo("requires_action");
    rig.advance("150m");
    play("till", "");

    assertRefused("cancel", "");
    assertThat(play("complete", "")).isEqualTo("succeeded");
    assertRefused("dispute", "");
    rig.advance("1h");
    assertThat(events()).containsExactly(EventType.ACTION_REQUIRED, EventType.SUCCEEDED);
  }

  @Test
  void anUnpaidVoucherFailsAnHourAfterItsExpiry() {
    open(Capture.AUTOMATIC);
    pay("pm_konbini");
    rig.advance("3h");

    assertRefused("complete", "");
    assertRefused("pay", "{'paymentMethod': 'pm_konbini'}");
    assertThat(events()).containsExactly(EventType.ACTION_REQUIRED, EventType.ATTEMPT_FAILED);
    assertThat(play("cancel", "")).isEqualTo("canceled");
  }

  @ParameterizedTest
  @CsvSource({
    "pm_konbini, succeeded, REFUND_UPDATED",
    "pm_konbini_refundFail, failed, REFUND_FAILED"
  })
  void aKonbiniRefundWaitsForTheBuyer(String method, String end, EventType event) {
    open(Capture.AUTOMATIC);
    pay(method);
    play("complete", "");
    play("refund", "");

    assertThat(payment().newestRefund().first().spelling()).isEqualTo("requires_action");
    rig.advance("1080h");
    assertThat(ledger("refunds", "status")).containsExactly(end);
    assertThat(events()).endsWith(EventType.REFUND_CREATED, event);
  }

  @Test
  void aDisputeBarsRefundsUntilItIsWon() {
    open(Capture.AUTOMATIC);
    assertRefused("dispute", "");
    pay("pm_card_visa");
    play("dispute", "{'amount': 4000}");

    assertRefused("refund", "");
    play("dispute", "{'status': 'lost'}");
    assertRefused("refund", "");
    play("dispute", "{'status': 'won'}");
    play("refund", "");
    assertThat(ledger("disputes", "amount")).containsExactly("4000");
    assertThat(events())
        .containsSubsequence(
            EventType.DISPUTE_CREATED, EventType.DISPUTE_CLOSED, EventType.FUNDS_REINSTATED);
  }

  @Test
  void aPlainChargeInProcessIsCountedAndWritesNoEvent() {
    JsonNode before = rig.ok("GET", "/sandbox/calls", "");
    id = Job.paying(rig.sandbox.payments(), "pm_card_visa").done().reference("paymentId");
    JsonNode after = rig.ok("GET", "/sandbox/calls", "");

    assertThat(List.of("create", "charge", "lookup"))
        .map(kind -> after.get(kind).asLong() - before.get(kind).asLong())
        .containsExactly(1L, 1L, 0L);
    assertThat(events()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"en, The card was declined, kinder than Stripe", "ja, カードが拒否されました, Stripe より"})
  void aPersonFailsAndThenPaysOnThePage(String language, String declined, String kinder) {
    open(Capture.AUTOMATIC);
    String page = page("https://shop.example/back?order=1#top") + "&lang=" + language;

    assertThat(html(page)).contains("5,000 JPY", kinder, "&lt;script>").doesNotContain("<script");
    assertThat(html(click(page, "decline"))).contains(declined);
    click(click(page, "challenge"), "fail");
    assertThat(click(click(page, "challenge"), "pass"))
        .startsWith("https://shop.example/back?order=1&payment_intent=" + id)
        .endsWith("&redirect_status=succeeded#top");
    assertThat(html(page)).doesNotContain("<button");
    assertThat(ledger("charges", "amount")).containsExactly("5000");
  }

  @Test
  void aPersonTakesAVoucherAndPaysIt() {
    open(Capture.AUTOMATIC);
    String voucher = click(page("/shop"), "konbini");

    assertThat(html(voucher)).contains("redirect_status=pending");
    assertThat(click(voucher, "pay_voucher")).startsWith("/shop?payment_intent=");
    assertThat(ledger("charges", "amount")).containsExactly("5000");
  }

  @Test
  void onlyThePaymentsOwnSecretAdmits() {
    open(Capture.AUTOMATIC);
    String anothers = "?client_secret=" + bank.secrets().of(bank.newId());

    for (String query : List.of("?lang=en", anothers)) {
      String page = "/sandbox/pay/" + id + query;
      assertThat(rig.send("GET", page, "").statusCode()).isEqualTo(404);
      assertThat(rig.send("POST", page + "&action=pay", "").statusCode()).isEqualTo(404);
    }
    assertThat(events()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"javascript:alert(1)", "//shop.example", "/a\r\nSet-Cookie: a", "/\"a"})
  void aReturnAddressThatIsNoneIsRefusedBeforeAnythingIsPaid(String returnUrl) {
    open(Capture.AUTOMATIC);

    assertThat(rig.send("GET", page(returnUrl), "").statusCode()).isEqualTo(400);
    assertThat(rig.send("POST", page(returnUrl) + "&action=pay", "").statusCode()).isEqualTo(400);
    assertThat(events()).isEmpty();
  }

  /** A payment of 5,000 yen, whose voucher lasts two hours. */
  private void open(Capture capture) {
    id = bank.newId();
    Payment.Terms terms = new Payment.Terms(capture, bank.now() + Duration.ofHours(2).toMillis());
    bank.record(Payment.open(id, 5000, "JPY", Map.of(Payment.ORDER_ID, orderId), null, terms));
  }

  private Payment payment() {
    return bank.find(id).orElseThrow();
  }

  private String pay(String method) {
    return play("pay", "{'paymentMethod': '" + method + "'}");
  }

  private String play(String action, String body) {
    return rig.ok("POST", "/sandbox/payments/" + id + "/" + action, body).path("status").asText();
  }

  private void assertRefused(String action, String body) {
    Payment before = payment();
    assertThat(rig.send("POST", "/sandbox/payments/" + id + "/" + action, body).statusCode())
        .isEqualTo(409);
    assertThat(payment()).isEqualTo(before);
  }

  private List<String> ledger(String list, String field) {
    return rig.ok("GET", "/sandbox/ledger", "")
        .path(list)
        .valueStream()
        .filter(entry -> entry.path("orderId").asText().equals(orderId))
        .map(entry -> entry.path(field).asText())
        .toList();
  }

  private List<EventType> events() {
    return bank.eventsAfter("")
        .filter(it -> it.paymentId().equals(id))
        .map(BankEvent::what)
        .toList();
  }

  private String page(String returnUrl) {
    return "/sandbox/pay/%s?client_secret=%s&return_url=%s"
        .formatted(id, bank.secrets().of(id), URLEncoder.encode(returnUrl, UTF_8));
  }

  private static String html(String page) {
    HttpResponse<byte[]> response = rig.send("GET", page, "");
    assertThat(response.statusCode()).isEqualTo(200);
    return new String(response.body(), UTF_8);
  }

  /** Gives the address that the browser is sent to. */
  private static String click(String page, String button) {
    Matcher found =
        Pattern.compile("id=\"" + button + "\" formaction=\"([^\"]+)").matcher(html(page));
    assertThat(found.find()).as("the button " + button).isTrue();
    HttpResponse<byte[]> response = rig.send("POST", found.group(1).replace("&amp;", "&"), "");
    assertThat(response.statusCode()).isEqualTo(303);
    return response.headers().firstValue("Location").orElseThrow();
  }
}
