package dev.roundtrip.runtime.http;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's routes. Each states who may call it, so none can be left open by oversight. */
public final class Api {
  public static final int MAX_BODY_BYTES = 2 * 1024 * 1024;

  private static final Logger LOG = LoggerFactory.getLogger(Api.class);

  /** A route, with its path as OpenAPI writes it: {@code /orders/{id}}. */
  public record Operation(HttpMethod method, String path, Access access) {}

  private final Vertx vertx;
  private final Tokens tokens;
  private final Router router;
  private final List<Operation> operations = new CopyOnWriteArrayList<>();
  private volatile boolean open;

  public Api(Vertx vertx, Tokens tokens) {
    this.vertx = vertx;
    this.tokens = tokens;
    this.router = Router.router(vertx);
    refuse(400, "The request's address or body is malformed.");
    refuse(404, "There is no such route.");
    refuse(405, "This route does not take that method.");
    refuse(413, "The body is too large. The limit is 2 MB.");
    router.errorHandler(500, context -> failure(context.failure()).sendTo(context.response()));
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
    operations.add(new Operation(method, path, access));
    router
        .route(method, path.replaceAll("\\{(\\w+)}", ":$1"))
        .handler(
            BodyHandler.create(false).setBodyLimit(MAX_BODY_BYTES).setMergeFormAttributes(false))
        .handler(context -> answer(context, access, endpoint));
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
    } else if (!open) {
      new Problem(503, "Roundtrip is starting.").reply().sendTo(request.response());
    } else {
      router.handle(request);
    }
  }

  private void answer(RoutingContext context, Access access, Endpoint endpoint) {
    CompletionStage<Reply> answer;
    try {
      Caller caller = tokens.admit(context.request().getHeader("Authorization"), access);
      answer = endpoint.answer(new Request(context, caller));
    } catch (Problem problem) {
      answer = problem.reply().now();
    }
    Context httpThread = vertx.getOrCreateContext();
    Thread current = Thread.currentThread();
    var unused =
        answer
            .exceptionally(Api::failure)
            .thenAccept(
                reply -> {
                  if (Thread.currentThread() == current) {
                    reply.sendTo(context.response());
                  } else {
                    httpThread.runOnContext(nothing -> reply.sendTo(context.response()));
                  }
                });
  }

  private void refuse(int status, String why) {
    router.errorHandler(
        status, context -> new Problem(status, why).reply().sendTo(context.response()));
  }

  private static Reply failure(@Nullable Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (cause instanceof Problem problem) {
      return problem.reply();
    }
    LOG.error("A request failed", cause);
    return new Problem(500, "Something went wrong in Roundtrip. Its log has the cause.").reply();
  }
}
