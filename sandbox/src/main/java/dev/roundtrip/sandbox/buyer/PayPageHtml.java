package dev.roundtrip.sandbox.buyer;

import static java.util.stream.Collectors.joining;

import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Money;
import dev.roundtrip.sandbox.buyer.PayPage.Action;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Payment;
import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** Draws the {@link PayPage} in one language. */
final class PayPageHtml {
  private static final DateTimeFormatter IN_JAPAN =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)
          .withZone(ZoneId.of("Asia/Tokyo"));
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="%1$s">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%2$s</title>
      <style>
      :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
      main { max-width: 28rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
      h1, h2 { font-size: 1rem }
      #amount { font-size: 2rem; font-weight: 600; margin: 0 }
      #status { border-left: 4px solid; padding: .5rem .75rem; background: #8882 }
      button { display: block; width: 100%%; margin: .5rem 0; padding: .75rem; font: inherit }
      aside { margin-top: 2rem; border-top: 1px solid #888; font-size: .875rem }
      </style>
      </head>
      <body>
      <main>
      <h1>%2$s</h1>
      <p id="amount">%3$s</p>
      <p id="order">%4$s</p>
      <p id="status" role="status">%5$s</p>
      <form method="post">%6$s</form>
      %7$s
      <aside><h2>%8$s</h2><ul>%9$s</ul></aside>
      </main>
      </body>
      </html>
      """;

  private final Locale locale;
  private final ResourceBundle words;
  private final String ownAddress;

  PayPageHtml(Locale locale, String ownAddress) {
    this.locale = locale;
    this.words = ResourceBundle.getBundle("dev.roundtrip.sandbox.buyer.words", locale);
    this.ownAddress = ownAddress;
  }

  String of(Payment payment, long now, Optional<String> wayBack) {
    return PAGE.formatted(
        locale.getLanguage(),
        say("title"),
        text(amount(payment)),
        say("order", payment.orderId()),
        status(payment),
        actions(payment, now).stream().map(this::button).collect(joining()),
        wayBack
            .map(
                url -> "<p><a id=\"back\" href=\"%s\">%s</a></p>".formatted(text(url), say("back")))
            .orElse(""),
        say("kinder"),
        Stream.of("money", "challenge", "voucher", "attempts")
            .map(key -> "<li>" + say("kinder." + key) + "</li>")
            .collect(joining()));
  }

  private static String amount(Payment payment) {
    try {
      return Money.text(
          CardAmounts.toMinorUnits(payment.amount(), payment.currency()), payment.currency());
    } catch (IllegalArgumentException notInIso4217) {
      return payment.amount() + " " + payment.currency();
    }
  }

  private String status(Payment payment) {
    return switch (payment.status()) {
      case AWAITING_CARD, OPEN -> say("status.open");
      case DECLINED ->
          say(
              payment.card() == Card.FAILED_CHALLENGE
                  ? "status.failed"
                  : payment.card() == Card.EXPIRED_VOUCHER ? "status.expired" : "status.declined");
      case CHALLENGED -> say("status.challenged");
      case VOUCHER, AT_TILL ->
          say("status.voucher", IN_JAPAN.format(Instant.ofEpochMilli(payment.voucherExpiresAt())));
      case AUTHORISED -> say("status.authorised");
      case CHARGED -> say("status.paid");
      case CANCELLED, LAPSED -> say("status.cancelled");
    };
  }

  private static List<Action> actions(Payment payment, long now) {
    return switch (payment.status()) {
      case AWAITING_CARD, OPEN, DECLINED ->
          payment.offersKonbini() && now < payment.voucherExpiresAt()
              ? List.of(Action.PAY, Action.DECLINE, Action.CHALLENGE, Action.KONBINI)
              : List.of(Action.PAY, Action.DECLINE, Action.CHALLENGE);
      case CHALLENGED -> List.of(Action.PASS, Action.FAIL);
      case VOUCHER -> List.of(Action.PAY_VOUCHER, Action.PAY);
      case AT_TILL -> List.of(Action.PAY_VOUCHER);
      case AUTHORISED, CHARGED, CANCELLED, LAPSED -> List.of();
    };
  }

  private String button(Action action) {
    String name = action.spelling();
    return "<button id=\"%s\" formaction=\"%s\">%s</button>"
        .formatted(name, text(ownAddress + "&action=" + name), say("action." + name));
  }

  private String say(String key, Object... values) {
    return text(words.getString(key).formatted(values));
  }

  /** Safe both between tags and in a quoted attribute. */
  private static String text(String raw) {
    StringOutput escaped = new StringOutput();
    Escape.htmlAttribute(raw, escaped);
    return escaped.toString();
  }
}
