package dev.roundtrip.runtime.http;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server's routes. Each states who may call it, so none can be left open by oversight. */
public final class Api {
  public static final int MAX_BODY_BYTES = 2 * 1024 * 1024;
  public static final String NO_SUCH_ROUTE = "There is no such route.";

  /** A route, with its path as OpenAPI writes it: {@code /orders/{id}}. */
  public record Operation(HttpMethod method, String path, Access access) {}

  private record Address(HttpMethod method, String path) {}

  private final Tokens tokens;
  private final Router router;
  private final BodyBudget bodies = new BodyBudget();
  private final List<Operation> operations = new CopyOnWriteArrayList<>();

  /** The router tries its routes one by one, which costs more than a cached answer does. */
  private final Map<Address, Exchange.Route> fixedRoutes = new ConcurrentHashMap<>();

  private volatile boolean open;

  public Api(Vertx vertx, Tokens tokens) {
    this.tokens = tokens;
    this.router = Router.router(vertx);
    refuse(400, Request.MALFORMED);
    refuse(404, NO_SUCH_ROUTE);
    refuse(405, "This route does not take that method.");
    router.errorHandler(
        413, context -> Exchange.tooLarge(MAX_BODY_BYTES).reply().sendTo(context.response()));
    router.errorHandler(
        500, context -> Exchange.failure(context.failure()).sendTo(context.response()));
  }

  public void get(String path, Access access, Endpoint endpoint) {
    route(HttpMethod.GET, path, access, endpoint);
  }

  public void post(String path, Access access, Endpoint endpoint) {
    route(HttpMethod.POST, path, access, endpoint);
  }

  public void put(String path, Access access, Endpoint endpoint) {
    route(HttpMethod.PUT, path, access, endpoint);
  }

  public void route(HttpMethod method, String path, Access access, Endpoint endpoint) {
    route(method, path, access, MAX_BODY_BYTES, endpoint);
  }

  /** For a route that takes a file, and so has a limit of its own. */
  public void route(
      HttpMethod method, String path, Access access, int maxBodyBytes, Endpoint endpoint) {
    Exchange.Route route = new Exchange.Route(access, maxBodyBytes, endpoint);
    operations.add(new Operation(method, path, access));
    if (!path.contains("{")) {
      fixedRoutes.putIfAbsent(new Address(method, path), route);
    }
    router
        .route(method, path.replaceAll("\\{(\\w+)}", ":$1"))
        .handler(
            context ->
                new Exchange(route, context.request(), bodies).serve(tokens, context.pathParams()));
  }

  /** For what is not a JSON route, such as pages. Whoever uses it checks access itself. */
  public Router router() {
    return router;
  }

  public Tokens tokens() {
    return tokens;
  }

  public List<Operation> operations() {
    return List.copyOf(operations);
  }

  /** Called once every route is in place. */
  public void open() {
    open = true;
  }

  public void accept(HttpServerRequest request) {
    if (tokens.none() && !SameOrigin.holdsFor(request)) {
      new Problem(403, "Requests made by other web sites are refused. Use 127.0.0.1 or localhost.")
          .reply()
          .sendTo(request.response());
    } else if (!open && request.path().equals("/health/live")) {
      // A service that waits for Kafka is alive, and a restart would not help it.
      Reply.ok(Map.of("status", "UP")).sendTo(request.response());
    } else if (!open) {
      new Problem(503, "Roundtrip is starting.").reply().sendTo(request.response());
    } else {
      Exchange.Route route = fixedRoutes.get(new Address(request.method(), request.path()));
      if (route == null) {
        router.handle(request);
      } else {
        new Exchange(route, request, bodies).serve(tokens, Map.of());
      }
    }
  }

  private void refuse(int status, String why) {
    router.errorHandler(
        status, context -> new Problem(status, why).reply().sendTo(context.response()));
  }
}
