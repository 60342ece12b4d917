package dev.roundtrip.console.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.prng.VertxContextPRNG;
import io.vertx.ext.web.Session;
import io.vertx.ext.web.sstore.AbstractSession;
import io.vertx.ext.web.sstore.SessionStore;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sessions in memory, up to a bound, which Vert.x's own store lacks. Anyone can start a session by
 * opening the sign-in page, so those who have signed in are kept apart, where the rest cannot crowd
 * them out.
 */
final class BoundedSessionStore implements SessionStore {
  static final int MAX_SESSIONS_OF_A_KIND = 10_000;

  private final VertxContextPRNG random;
  private final Predicate<Session> isSignedIn;
  private final Cache<String, Session> signedIn;
  private final Cache<String, Session> anonymous;

  BoundedSessionStore(Vertx vertx, Duration maxIdle, Predicate<Session> isSignedIn) {
    Caffeine<Object, Object> bounded =
        Caffeine.newBuilder()
            .expireAfterWrite(maxIdle)
            .maximumSize(MAX_SESSIONS_OF_A_KIND)
            .executor(Runnable::run);
    this.random = VertxContextPRNG.current(vertx);
    this.isSignedIn = isSignedIn;
    this.signedIn = bounded.build();
    this.anonymous = bounded.build();
  }

  @Override
  public Session createSession(long timeout) {
    return createSession(timeout, DEFAULT_SESSIONID_LENGTH);
  }

  @Override
  public Session createSession(long timeout, int length) {
    return new AbstractSession(random, timeout, length) {};
  }

  @Override
  public Future<@Nullable Session> get(String id) {
    Session session = signedIn.getIfPresent(id);
    return Future.succeededFuture(session == null ? anonymous.getIfPresent(id) : session);
  }

  @Override
  public Future<Void> put(Session session) {
    if (isSignedIn.test(session)) {
      signedIn.put(session.id(), session);
      anonymous.invalidate(session.id());
    } else {
      anonymous.put(session.id(), session);
    }
    return Future.succeededFuture();
  }

  @Override
  public Future<Void> delete(String id) {
    signedIn.invalidate(id);
    anonymous.invalidate(id);
    return Future.succeededFuture();
  }

  @Override
  public Future<Void> clear() {
    signedIn.invalidateAll();
    anonymous.invalidateAll();
    return Future.succeededFuture();
  }

  @Override
  public Future<Integer> size() {
    return Future.succeededFuture(signedIn.asMap().size() + anonymous.asMap().size());
  }

  @Override
  public SessionStore init(Vertx vertx, JsonObject options) {
    return this;
  }

  @Override
  public long retryTimeout() {
    return 0;
  }

  @Override
  public void close() {}
}
