package dev.roundtrip.sandbox.buyer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import io.netty.handler.codec.http.QueryStringEncoder;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The page on which a person pays, in the place of Stripe.js. The client secret admits them, as it
 * does at Stripe. Each button posts its action, and is answered with a redirect.
 */
public final class PayPage {
  private static final String PATH = "/sandbox/pay/{id}";
  private static final List<String> LANGUAGES = List.of("en", "ja");
  private static final Parameter SECRET = Parameter.text("client_secret", "The payment's");
  private static final Parameter RETURN_URL =
      Parameter.text("return_url", "Where the buyer goes afterwards").orEmpty();
  private static final Parameter LANG =
      Parameter.choice("lang", "en unless given", LANGUAGES).orEmpty();
  private static final Parameter ACTION = Parameter.text("action", "The button");
  private static final Operation<Void, String> SHOW =
      Operation.get("", PATH, "", String.class).taking(SECRET, RETURN_URL, LANG);
  private static final Operation<Void, String> ACT =
      Operation.post("", PATH, "", Void.class, String.class)
          .taking(SECRET, RETURN_URL, LANG, ACTION);

  /** What a buyer can do. */
  enum Action {
    PAY,
    DECLINE,
    CHALLENGE,
    KONBINI,
    PASS,
    FAIL,
    PAY_VOUCHER;

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Bank bank;

  public PayPage(Bank bank) {
    this.bank = bank;
  }

  public void addTo(Api api) {
    api.serve(SHOW, Access.PUBLIC, request -> show(request).now());
    api.serve(ACT, Access.PUBLIC, request -> act(request).now());
  }

  private Reply show(Request request) {
    Payment payment = admitted(request);
    String html =
        new PayPageHtml(Locale.forLanguageTag(language(request)), ownAddress(request, payment))
            .of(payment, bank.now(), wayBack(request, payment));
    return Reply.of(200, "text/html; charset=utf-8", html.getBytes(UTF_8))
        .with("Cache-Control", "no-store")
        .with("Referrer-Policy", "strict-origin")
        .with(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
  }

  private Reply act(Request request) {
    Payment payment = admitted(request);
    String here = ownAddress(request, payment);
    Action action = actionOf(request);
    try {
      payment = apply(action, payment);
    } catch (ProviderRefusal fromAPageThatIsOutOfDate) {
      return seeOther(here);
    }
    return seeOther(paid(payment) ? wayBack(request, payment).orElse(here) : here);
  }

  private Payment apply(Action action, Payment payment) {
    return switch (action) {
      case PAY -> bank.confirm(payment, Card.GOOD, true);
      case DECLINE -> bank.confirm(payment, Card.DECLINED, true);
      case CHALLENGE -> bank.confirm(payment, Card.CHALLENGED, true);
      case KONBINI -> bank.confirm(payment, Card.KONBINI, true);
      case PASS, PAY_VOUCHER -> bank.complete(payment);
      case FAIL -> bank.fail(payment);
    };
  }

  private static Action actionOf(Request request) {
    String given = request.query(ACTION).orElse("");
    for (Action action : Action.values()) {
      if (action.spelling().equals(given)) {
        return action;
      }
    }
    throw Problem.invalid(ACTION.name(), "must be one of the page's buttons");
  }

  private Payment admitted(Request request) {
    String id = request.id("id");
    return bank.find(id)
        .filter(any -> bank.secrets().admit(id, request.query(SECRET).orElse("")))
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "No payment has this id and client_secret. Use those of GET /payments/{orderId}."));
  }

  private static String language(Request request) {
    String language = request.query(LANG).orElse("en");
    if (!LANGUAGES.contains(language)) {
      throw Problem.invalid(LANG.name(), "must be en or ja");
    }
    return language;
  }

  private String ownAddress(Request request, Payment payment) {
    QueryStringEncoder address = new QueryStringEncoder(PATH.replace("{id}", payment.id()));
    address.addParam(SECRET.name(), bank.secrets().of(payment.id()));
    address.addParam(LANG.name(), language(request));
    returnUrl(request).ifPresent(url -> address.addParam(RETURN_URL.name(), url.toASCIIString()));
    return address.toString();
  }

  /** The return address, with the parameters that Stripe adds to it. */
  private Optional<String> wayBack(Request request, Payment payment) {
    String status = paid(payment) ? "succeeded" : payment.hasVoucher() ? "pending" : "failed";
    return returnUrl(request)
        .map(
            url -> {
              String[] parts = url.toASCIIString().split("#", 2);
              return "%s%spayment_intent=%s&payment_intent_client_secret=%s&redirect_status=%s%s"
                  .formatted(
                      parts[0],
                      url.getRawQuery() == null ? "?" : "&",
                      payment.id(),
                      bank.secrets().of(payment.id()),
                      status,
                      parts.length > 1 ? "#" + parts[1] : "");
            });
  }

  private static Optional<URI> returnUrl(Request request) {
    return request.query(RETURN_URL).map(PayPage::webAddress);
  }

  private static URI webAddress(String given) {
    Problem invalid =
        Problem.invalid(RETURN_URL.name(), "must be an http or https address, or a path from /");
    try {
      if (given.matches("(?i)(https?://|/(?!/)).*")) {
        return new URI(given);
      }
    } catch (URISyntaxException e) {
      throw invalid;
    }
    throw invalid;
  }

  private static boolean paid(Payment payment) {
    return payment.status() == Payment.Status.CHARGED
        || payment.status() == Payment.Status.AUTHORISED;
  }

  private static Reply seeOther(String address) {
    return Reply.of(303, "text/plain", new byte[0])
        .with("Location", address)
        .with("Cache-Control", "no-store");
  }
}
