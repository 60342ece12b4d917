package dev.roundtrip.cli.server;

import dev.roundtrip.api.Client;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.examples.storefront.Checkout;
import dev.roundtrip.examples.storefront.PaymentForm;
import dev.roundtrip.examples.storefront.Returns;
import dev.roundtrip.examples.storefront.Storefront;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Tokens;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The example shop, on {@code dev}'s port. It calls the services over HTTP, as any shop does. */
final class DevShop implements Service {
  private static final String KEY = "shop.publishable-key";
  private static final String PUBLIC = "shop.public";

  private final Host host;
  private final @Nullable String token;
  private final @Nullable String supportToken;
  private final Optional<PaymentForm> form;

  DevShop(Host host, @Nullable String token, @Nullable String supportToken) {
    this.host = host;
    this.token = token;
    this.supportToken = supportToken;
    this.form = formFor(host.settings());
  }

  private static Optional<PaymentForm> formFor(Settings settings) {
    if (settings.isSet(KEY)) {
      try {
        return Optional.of(new PaymentForm.Stripe(settings.text(KEY)));
      } catch (IllegalArgumentException e) {
        throw new BadInputException(KEY + ": " + e.getMessage());
      }
    }
    if (!Dev.providerGiven(settings, "payment")) {
      return Optional.of(PaymentForm.Sandbox.BESIDE_THE_SHOP);
    }
    // Stripe's protocol at an address that is not Stripe's is a sandbox that runs alone.
    return settings.text("payment.protocol").equals("stripe")
            && !settings.text("payment.url").startsWith(Settings.catalogue().get("payment.url"))
        ? Optional.of(new PaymentForm.Sandbox(settings.url("payment.url")))
        : Optional.empty();
  }

  /** Its buyers need no token, so it must not undo what the tokens protect. */
  static boolean mayOpen(Settings settings) {
    return Tokens.from(settings).none()
        || settings.flag(PUBLIC)
        || (!settings.isSet("http.host")
            && !Dev.providerGiven(settings, "payment")
            && !Dev.providerGiven(settings, "shipping"));
  }

  /** With tokens, a real model's cost is not left open to anybody either. */
  private static boolean takesQuestions(Settings settings) {
    return mayOpen(settings)
        && (Tokens.from(settings).none()
            || settings.flag(PUBLIC)
            || !Dev.providerGiven(settings, "qa"));
  }

  /** The qa service's settings, with the shop's own pages among the origins. */
  static Settings withItsOrigins(Settings qa, Host host) {
    return takesQuestions(host.settings())
        ? qa.with(
            "qa.origins",
            "http://127.0.0.1:%s,http://localhost:%1$s,%s"
                .formatted(host.port(), qa.optional("qa.origins").orElse("")))
        : qa;
  }

  @Override
  public String name() {
    return "shop";
  }

  @Override
  public void start(Api api) {
    if (!mayOpen(host.settings())) {
      refuse(
          api,
          "The example shop takes orders from anybody, without a token. To open it all the same, set "
              + PUBLIC
              + "=true.");
    } else if (form.isPresent()) {
      URI address = URI.create("http://" + host.address());
      Client here = Client.at(address, token);
      Client support = Client.at(address, supportToken);
      Checkout checkout = new Checkout(here, here, here, Checkout.TIME_FOR_A_CARD);
      new Storefront(
              host.vertx(),
              checkout,
              new Returns(support, support),
              form.get(),
              takesQuestions(host.settings()) ? URI.create("/") : null)
          .addTo(api.router());
    } else {
      refuse(api, "With this payment provider the example shop needs " + KEY + ".");
    }
  }

  private static void refuse(Api api, String why) {
    Problem closed = new Problem(404, why);
    api.router().get("/shop").handler(context -> closed.reply().sendTo(context.response()));
  }

  @Override
  public Optional<String> notReady() {
    return Optional.empty();
  }

  @Override
  public void close() {}
}
