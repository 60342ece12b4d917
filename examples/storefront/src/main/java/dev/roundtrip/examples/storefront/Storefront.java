package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.UnreachableException;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.MimeMapping;
import io.vertx.ext.web.AllowForwardHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.HttpException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The shop's routes. {@code roundtrip dev} serves them, and {@link #main} runs them alone. */
public final class Storefront {
  private static final Logger LOG = LoggerFactory.getLogger(Storefront.class);
  private static final int MAX_PAGES_AT_ONCE = 32;
  private static final int MAX_FORM_BYTES = 16 * 1024;
  private final Map<String, String> headers;
  private final Router shop;
  private final WorkerExecutor workers;

  /**
   * Without {@code returns}, buyers cannot ask for one.
   *
   * @param questions where browsers reach the qa service, if the shelf is to take questions
   */
  public Storefront(
      Vertx vertx,
      Checkout checkout,
      @Nullable Returns returns,
      PaymentForm paymentForm,
      @Nullable URI questions) {
    String widget =
        questions == null ? "" : questions.toString().replaceFirst("/$", "") + "/public/widget.js";
    headers =
        Map.of(
            "Cache-Control", "no-store",
            "Referrer-Policy", "strict-origin",
            "X-Content-Type-Options", "nosniff",
            "Content-Security-Policy",
                "script-src 'self' https://js.stripe.com https://*.js.stripe.com"
                    + (questions != null && questions.isAbsolute() ? " " + widget : "")
                    + "; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
    shop = Router.router(vertx);
    workers = vertx.createSharedWorkerExecutor("shop", MAX_PAGES_AT_ONCE);
    CartPages carts = new CartPages(checkout, widget);
    OrderPages orders = new OrderPages(checkout, paymentForm, returns != null);

    shop.post().handler(BodyHandler.create(false).setBodyLimit(MAX_FORM_BYTES));
    shop.get("/").handler(page(carts::shelf));
    shop.get("/cart").handler(page(carts::cart));
    shop.post("/cart").handler(form(carts::change));
    shop.get("/checkout").handler(page(orders::checkoutForm));
    shop.post("/checkout").handler(form(orders::place));
    shop.get("/orders/:cartId").handler(page(orders::status));
    shop.get("/orders/:cartId/news").handler(page(orders::news));
    shop.get("/orders/:cartId/pay").handler(page(orders::pay));
    shop.get("/orders/:cartId/return").handler(page(orders::returned));
    if (returns != null) {
      ReturnPages pages = new ReturnPages(orders, returns);
      shop.post("/orders/:cartId/returns").handler(form(pages::announce));
      shop.get("/orders/:cartId/returns/:returnId/label").handler(page(pages::label));
    }
    shop.get("/assets/:file").blockingHandler(Storefront::asset, false);
    shop.route().handler(context -> context.fail(404)).failureHandler(this::apologise);
  }

  public void addTo(Router router) {
    router.route("/shop*").subRouter(shop);
  }

  public static void main(String[] arguments) {
    int port = start(Vertx.vertx(), System.getenv());
    System.out.printf("The shop is open on port %d, at /shop.%n", port);
  }

  /** Serves the shop as the environment says, and returns its port. */
  public static int start(Vertx vertx, Map<String, String> environment) {
    String roundtrip = environment.getOrDefault("ROUNDTRIP_URL", "http://127.0.0.1:8080");
    Function<String, URI> address = name -> URI.create(environment.getOrDefault(name, roundtrip));
    Function<String, Client> client =
        service ->
            Client.at(
                address.apply("ROUNDTRIP_SERVICES_" + service), environment.get("ROUNDTRIP_TOKEN"));
    Checkout checkout =
        new Checkout(
            client.apply("ORDER"),
            client.apply("INVENTORY"),
            client.apply("PAYMENT"),
            environment.getOrDefault("SHOP_TIME_FOR_A_CARD", Checkout.TIME_FOR_A_CARD));
    String support = environment.get("SHOP_SUPPORT_TOKEN");
    Returns returns =
        support == null && environment.containsKey("ROUNDTRIP_TOKEN")
            ? null
            : new Returns(
                Client.at(address.apply("ROUNDTRIP_SERVICES_ORDER"), support),
                Client.at(address.apply("ROUNDTRIP_SERVICES_SHIPPING"), support));
    String key = environment.get("ROUNDTRIP_SHOP_PUBLISHABLE_KEY");
    PaymentForm form =
        key == null
            ? new PaymentForm.Sandbox(address.apply("ROUNDTRIP_SERVICES_SANDBOX"))
            : new PaymentForm.Stripe(key);

    // The proxy in front of the shop says whether the buyer came over HTTPS.
    Router router = Router.router(vertx).allowForward(AllowForwardHeaders.X_FORWARD);
    router.get("/").handler(context -> context.redirect("/shop"));
    String questions = environment.get("SHOP_QUESTIONS_URL");
    new Storefront(vertx, checkout, returns, form, questions == null ? null : URI.create(questions))
        .addTo(router);
    return vertx
        .createHttpServer()
        .requestHandler(router)
        .listen(
            Integer.parseInt(environment.getOrDefault("SHOP_PORT", "3000")),
            environment.getOrDefault("SHOP_HOST", "127.0.0.1"))
        .await()
        .actualPort();
  }

  /** A page waits for Roundtrip, so it runs off the event loop. */
  private Handler<RoutingContext> page(Consumer<Visit> page) {
    return context -> {
      headers.forEach(context.response()::putHeader);
      workers
          .executeBlocking(Executors.callable(() -> page.accept(new Visit(context))), false)
          .onFailure(context::fail);
    };
  }

  private Handler<RoutingContext> form(Consumer<Visit> action) {
    return page(
        visit -> {
          if (!visit.buyer.sent(visit.field("formToken"))) {
            throw new HttpException(403);
          }
          action.accept(visit);
        });
  }

  private static void asset(RoutingContext context) {
    String file = context.pathParam("file");
    try (InputStream in =
        file.matches("[a-z]+\\.(css|js|svg)")
            ? Storefront.class.getResourceAsStream("assets/" + file)
            : null) {
      if (in == null) {
        context.fail(404);
        return;
      }
      context.response().putHeader("Content-Type", MimeMapping.mimeTypeForFilename(file));
      context.response().putHeader("Cache-Control", "max-age=60");
      context.end(Buffer.buffer(in.readAllBytes()));
    } catch (IOException e) {
      context.fail(e);
    }
  }

  /** The log never gets the request's address, which may hold a client secret. */
  private void apologise(RoutingContext context) {
    int status = context.statusCode();
    if (context.failure() instanceof UnreachableException unreachable) {
      status = 503;
      LOG.warn("The shop cannot reach Roundtrip: {}", unreachable.getMessage());
    } else if (status >= 500) {
      LOG.error("A page of the shop failed: {}", String.valueOf(context.failure()));
    }
    String why =
        switch (status) {
          case 403 -> "staleForm";
          case 404 -> "notFound";
          default -> status < 500 ? "badForm" : "unavailable";
        };
    headers.forEach(context.response()::putHeader);
    Visit visit = new Visit(context);
    visit.show(status, "sorry", Map.of("why", visit.words.say(why)));
  }
}
