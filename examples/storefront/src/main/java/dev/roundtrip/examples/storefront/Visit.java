package dev.roundtrip.examples.storefront;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.LanguageHeader;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One request: who made it, what their cookies remember, and the ways to answer. */
final class Visit {
  private static final Duration COOKIE_LIFE = Duration.ofDays(90);

  final Buyer buyer;
  final Words words;
  private final RoutingContext context;

  Visit(RoutingContext context) {
    this.context = context;
    this.buyer =
        new Buyer(cookie("buyer").filter(key -> key.matches(Buyer.ID)).orElseGet(Buyer::randomId));
    this.words =
        Words.inFirstKnownOf(
            Stream.concat(
                Stream.of(field("lang"), cookie("lang").orElse("")),
                context.acceptableLanguages().stream().map(LanguageHeader::tag)));
    // Another site's POST comes without our cookies, and must not replace them.
    if (context.request().method().equals(HttpMethod.GET)) {
      remember("buyer", buyer.key());
      if (!field("lang").isEmpty()) {
        remember("lang", words.language());
      }
    }
  }

  /** From the path, the query or the form. Empty if there is none. */
  String field(String name) {
    return requireNonNullElse(context.request().getParam(name), "");
  }

  Cart cart() {
    return cookie("cart").flatMap(Cart::parse).orElseGet(Cart::empty);
  }

  void keep(Cart cart) {
    remember("cart", cart.text());
  }

  void ordered(Cart cart) {
    remember("order", cart.id());
    if (cart().id().equals(cart.id())) {
      keep(Cart.empty());
    }
  }

  String absolute(String path) {
    return context.request().scheme() + "://" + context.request().authority() + path;
  }

  void show(String page, Map<String, ?> model) {
    show(200, page, model);
  }

  void show(int status, String page, Map<String, ?> model) {
    Map<String, Object> all = new HashMap<>(model);
    all.put("formToken", buyer.formToken());
    all.put("units", cart().units());
    all.put("lastOrder", cookie("order").filter(id -> id.matches(Buyer.ID)));
    context.response().setStatusCode(status);
    send("text/html", words.render(page, all));
  }

  void send(String type, String text) {
    context.response().putHeader("Content-Type", type + "; charset=utf-8").end(text);
  }

  void download(String name, String type, byte[] file) {
    context
        .response()
        .putHeader("Content-Disposition", "attachment; filename=" + name)
        .putHeader("Content-Type", type)
        .end(Buffer.buffer(file));
  }

  void goTo(String address) {
    context.response().setStatusCode(303).putHeader("Location", address).end();
  }

  private Optional<String> cookie(String name) {
    return Optional.ofNullable(context.request().getCookie(cookieName(name))).map(Cookie::getValue);
  }

  private void remember(String name, String value) {
    context
        .response()
        .addCookie(
            Cookie.cookie(cookieName(name), value)
                .setPath("/")
                .setMaxAge(COOKIE_LIFE.toSeconds())
                .setHttpOnly(true)
                .setSecure(secure())
                .setSameSite(CookieSameSite.LAX));
  }

  /** A browser lets no other host of the same domain set a cookie that is named so. */
  private String cookieName(String name) {
    return (secure() ? "__Host-shop-" : "shop-") + name;
  }

  private boolean secure() {
    return "https".equals(context.request().scheme());
  }
}
