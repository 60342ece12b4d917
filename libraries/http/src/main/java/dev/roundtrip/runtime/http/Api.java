package dev.roundtrip.runtime.http;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.ProblemDetails;
import dev.roundtrip.api.server.ServerApi;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A server's routes. Each states who may call it, so none can be left open by oversight. */
public final class Api {
  public static final int MAX_BODY_BYTES = 2 * 1024 * 1024;

  /** An operation that this server has, and who may call it. */
  public record Served(Operation<?, ?> operation, Access access) {
    public String method() {
      return operation.method();
    }

    public String path() {
      return operation.path();
    }
  }

  private record Address(HttpMethod method, String path) {}

  private final Tokens tokens;
  private final Router router;
  private final BodyBudget bodies = new BodyBudget();
  private final List<Served> operations = new CopyOnWriteArrayList<>();

  /** The router tries its routes one by one, which costs more than a cached answer does. */
  private final Map<Address, Exchange.Route> fixedRoutes = new ConcurrentHashMap<>();

  private volatile boolean open;

  public Api(Vertx vertx, Tokens tokens) {
    this.tokens = tokens;
    this.router = Router.router(vertx);
    refuse(400, Request.MALFORMED);
    refuse(404, ProblemDetails.NO_SUCH_ROUTE);
    refuse(405, "This route does not take that method.");
    router.errorHandler(
        413, context -> Exchange.tooLarge(MAX_BODY_BYTES).reply().sendTo(context.response()));
    router.errorHandler(
        500, context -> Exchange.failure(context.failure()).sendTo(context.response()));
  }

  /** Adds a route that takes no body and no query, and that the OpenAPI document leaves out. */
  public void get(String path, Access access, Endpoint endpoint) {
    serve(bare("GET", path), access, endpoint);
  }

  /** As {@link #get}. */
  public void post(String path, Access access, Endpoint endpoint) {
    serve(bare("POST", path), access, endpoint);
  }

  /** As {@link #get}. */
  public void put(String path, Access access, Endpoint endpoint) {
    serve(bare("PUT", path), access, endpoint);
  }

  /** Adds a route of somebody else's protocol, whose endpoint judges the whole request itself. */
  public void foreign(String method, String path, Access access, Endpoint endpoint) {
    serve(bare(method, path).that(Operation.Trait.FOREIGN), access, endpoint);
  }

  private static Operation<Void, Object> bare(String method, String path) {
    return Operation.of(method, "", path, "", Void.class, Object.class);
  }

  public void serve(Operation<?, ?> operation, Access access, Endpoint endpoint) {
    serve(operation, access, MAX_BODY_BYTES, endpoint);
  }

  /** For a route that takes a file, and so has a limit of its own. */
  public void serve(Operation<?, ?> operation, Access access, int maxBodyBytes, Endpoint endpoint) {
    Exchange.Route route = new Exchange.Route(operation, access, maxBodyBytes, endpoint);
    HttpMethod method = HttpMethod.valueOf(operation.method());
    String path = operation.path();
    operations.add(new Served(operation, access));
    if (!path.contains("{")) {
      fixedRoutes.putIfAbsent(new Address(method, path), route);
    }
    router
        .route(method, Operation.PATH_PARAMETER.matcher(path).replaceAll(":$1"))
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

  public List<Served> operations() {
    return List.copyOf(operations);
  }

  /** Called once every route is in place. */
  public void open() {
    open = true;
  }

  public void accept(HttpServerRequest request) {
    Exchange.Route route = fixedRoutes.get(new Address(request.method(), request.path()));
    if (tokens.none() && !SameOrigin.holdsFor(request) && !forOtherSites(route)) {
      new Problem(403, "Requests made by other web sites are refused. Use 127.0.0.1 or localhost.")
          .reply()
          .sendTo(request.response());
    } else if (!open && request.path().equals("/health/live")) {
      // A service that waits for Kafka is alive, and a restart would not help it.
      Reply.ok(ServerApi.Health.UP).sendTo(request.response());
    } else if (!open) {
      new Problem(503, "Roundtrip is starting.").reply().sendTo(request.response());
    } else if (route == null) {
      router.handle(request);
    } else {
      new Exchange(route, request, bodies).serve(tokens, Map.of());
    }
  }

  private static boolean forOtherSites(Exchange.@Nullable Route route) {
    return route != null && route.operation().traits().contains(Operation.Trait.CROSS_ORIGIN);
  }

  private void refuse(int status, String why) {
    router.errorHandler(
        status, context -> new Problem(status, why).reply().sendTo(context.response()));
  }
}
