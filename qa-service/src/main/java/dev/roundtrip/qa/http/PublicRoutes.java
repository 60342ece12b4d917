package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.PublicApi;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.visitors.Addresses;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the pages of {@code qa.origins} may call without a token. Without origins there is none. */
public final class PublicRoutes {
  private static final String ORIGINS = "qa.origins";
  private static final Pattern ORIGIN =
      Pattern.compile("https?://(?:[a-z0-9._-]+|\\[[0-9a-f:]+\\])(?::[0-9]{1,5})?");

  /** Enough for the longest question, with every character escaped. */
  private static final int MAX_BODY_BYTES = 32 * 1024;

  private final Set<String> origins;
  private final Addresses addresses;
  private final Catalog catalog;

  public PublicRoutes(Settings settings, Catalog catalog) {
    this.origins =
        settings.list(ORIGINS).stream()
            .map(each -> originIn(each, settings))
            .collect(Collectors.toSet());
    this.addresses = new Addresses(settings);
    this.catalog = catalog;
  }

  /** As a browser writes it. */
  private static String originIn(String given, Settings settings) {
    String origin = given.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!ORIGIN.matcher(origin).matches()) {
      throw settings.invalid(
          ORIGINS, "origins with no path and no *, such as https://shop.example");
    }
    return origin.replaceFirst(origin.startsWith("https:") ? ":443$" : ":80$", "");
  }

  public void addTo(Routes routes, AskRoutes asking) {
    if (origins.isEmpty()) {
      return;
    }
    Reply widget =
        Reply.of(200, "text/javascript; charset=utf-8", widget())
            .with("Cache-Control", "public, max-age=300")
            .with("X-Content-Type-Options", "nosniff")
            // A script's request names no origin, and the script can do nothing on another.
            .with("Access-Control-Allow-Origin", "*");
    Api api = routes.api();
    api.serve(PublicApi.WIDGET, Access.PUBLIC, request -> widget.now());
    api.serve(
        PublicApi.ASK,
        Access.PUBLIC,
        MAX_BODY_BYTES,
        listed(routes.onceRead(request -> ask(request, asking))));
    api.serve(
        PublicApi.BUTTONS, Access.PUBLIC, MAX_BODY_BYTES, listed(routes.onceRead(this::buttons)));
    for (String path : List.of(PublicApi.ASK.path(), PublicApi.BUTTONS.path())) {
      api.serve(
          Operation.of("OPTIONS", "", path, "", Void.class, Void.class)
              .that(Operation.Trait.FOREIGN, Operation.Trait.CROSS_ORIGIN),
          Access.PUBLIC,
          MAX_BODY_BYTES,
          listed(request -> preflight().now()));
    }
  }

  private static Reply preflight() {
    return Reply.of(204, "text/plain", new byte[0])
        .with("Access-Control-Allow-Methods", "GET, POST")
        .with("Access-Control-Allow-Headers", "Content-Type, Accept")
        .with("Access-Control-Max-Age", "7200");
  }

  private Endpoint listed(Endpoint endpoint) {
    return request -> {
      HttpServerRequest http = request.http();
      String origin = originOf(http);
      http.response().putHeader("Vary", "Origin");
      if (!origins.contains(origin)) {
        throw new Problem(403, "Only the pages of the origins in qa.origins may call this route.");
      }
      // On the response itself, so that the page can read a refusal too.
      http.response()
          .putHeader("Access-Control-Allow-Origin", origin)
          .putHeader("Access-Control-Expose-Headers", "Retry-After");
      return endpoint.answer(request);
    };
  }

  /** A browser's GET to the page's own origin names that only as its referrer. */
  private static String originOf(HttpServerRequest http) {
    String origin = http.getHeader("Origin");
    Matcher referrer = ORIGIN.matcher(requireNonNullElse(http.getHeader("Referer"), ""));
    return origin != null ? origin : referrer.lookingAt() ? referrer.group() : "";
  }

  private CompletionStage<Reply> ask(Request request, AskRoutes asking) {
    PublicApi.PublicQuestion body = request.body(PublicApi.PublicQuestion.class);
    HttpServerRequest http = request.http();
    String visitor =
        addresses.visitorOf(
            http.remoteAddress().hostAddress(), http.headers().getAll("X-Forwarded-For"));
    return asking.askInPublic(
        request, new QuestionApi.NewQuestion(known(body.productId()), body.question(), visitor));
  }

  private CompletionStage<Reply> buttons(Request request) {
    String productId =
        request.queryId(ProductApi.PRODUCT).map(this::known).orElse(Catalog.WHOLE_SHOP);
    return Reply.ok(catalog.buttonsFor(productId)).now();
  }

  private String known(String productId) {
    if (catalog.product(productId).isEmpty()) {
      throw new Problem(404, "There is no such product. The shop adds it with PUT /products/{id}.");
    }
    return productId;
  }

  private static byte[] widget() {
    try (InputStream script = requireNonNull(PublicRoutes.class.getResourceAsStream("widget.js"))) {
      return script.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
