package dev.roundtrip.console.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.runtime.http.Caller;
import dev.roundtrip.runtime.http.Tokens;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.Session;
import io.vertx.ext.web.handler.CSRFHandler;
import io.vertx.ext.web.handler.SessionHandler;
import io.vertx.ext.web.sstore.SessionStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is behind each browser, and whether a form is its own. A browser holds only a random id; the
 * token that it signed in with stays here, so signing out or restarting ends the session for good.
 */
final class Sessions {
  private static final String SESSION_COOKIE = "roundtrip_session";
  private static final String CSRF_COOKIE = "roundtrip_csrf";

  /** The name of the CSRF token in a form, in a session and in a routing context. */
  private static final String CSRF = "csrf";

  private static final String CSRF_BEFORE_POST = "csrfBeforePost";
  private static final String SIGN_IN = "signIn";
  private static final Duration LIFETIME = Duration.ofHours(12);
  private static final int MAX_CARRIED_CHARACTERS = 8_000_000;

  /** Someone who is signed in. */
  record Person(Caller caller, String token) {}

  /** Vert.x ends a session only when it is idle, which a page that refreshes itself never is. */
  private record SignIn(Person person, Instant ends) {}

  private record Handlers(SessionHandler session, CSRFHandler csrf) {}

  /** What a form leaves for the page that follows it: a notice, and values to show again. */
  record Carried(@Nullable Notice notice, MultiMap values) {
    private int size() {
      return 1000
          + values.entries().stream()
              .mapToInt(entry -> entry.getKey().length() + entry.getValue().length())
              .sum();
    }
  }

  private final Tokens tokens;
  private final InstantSource clock;
  private final SessionStore store;
  private final Handlers overHttp;
  private final Handlers overHttps;
  private final Cache<String, Carried> carried =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofMinutes(1))
          .maximumWeight(MAX_CARRIED_CHARACTERS)
          .weigher((String id, Carried what) -> what.size())
          .build();

  Sessions(Vertx vertx, Tokens tokens, InstantSource clock) {
    this.tokens = tokens;
    this.clock = clock;
    this.store = new BoundedSessionStore(vertx, LIFETIME, session -> session.get(SIGN_IN) != null);
    String secret = UUID.randomUUID().toString();
    this.overHttp = handlers(vertx, store, secret, false);
    this.overHttps = handlers(vertx, store, secret, true);
  }

  private static Handlers handlers(Vertx vertx, SessionStore store, String secret, boolean https) {
    return new Handlers(
        SessionHandler.create(store)
            .setSessionCookieName(SESSION_COOKIE)
            .setCookieHttpOnlyFlag(true)
            .setCookieSecureFlag(https)
            .setCookieSameSite(CookieSameSite.LAX)
            .setNagHttps(false),
        CSRFHandler.create(vertx, secret)
            .setHeaderName(CSRF)
            .setCookieName(CSRF_COOKIE)
            .setCookieHttpOnly(true)
            .setCookieSecure(https)
            .setTimeout(LIFETIME.toMillis()));
  }

  /** TLS ends at a proxy, so only the browser or the proxy can tell that there is any. */
  static boolean overHttps(RoutingContext context) {
    return Stream.of("Origin", "X-Forwarded-Proto")
        .map(context.request()::getHeader)
        .anyMatch(value -> value != null && value.startsWith("https"));
  }

  private Handlers handlersFor(RoutingContext context) {
    return overHttps(context) ? overHttps : overHttp;
  }

  /** Gives the route's requests their session. */
  Route open(Route route) {
    return route.handler(context -> handlersFor(context).session().handle(context));
  }

  /** Gives a page the token that its forms must carry. */
  Route issueCsrfToken(Route route) {
    return route.handler(context -> handlersFor(context).csrf().handle(context));
  }

  /**
   * Fails a form with 403 unless it carries its session's token. Vert.x then issues a new token,
   * which would void the forms in the browser's other tabs, so the old one is put back.
   */
  Route checkCsrfToken(Route route) {
    return route
        .handler(
            context -> {
              context.data().put(CSRF_BEFORE_POST, context.session().get(CSRF));
              handlersFor(context).csrf().handle(context);
            })
        .handler(
            context -> {
              context.session().put(CSRF, context.get(CSRF_BEFORE_POST));
              context.put(CSRF, context.request().getFormAttribute(CSRF));
              context.response().removeCookies(CSRF_COOKIE, false);
              context.next();
            });
  }

  /** A request that failed before the token was looked at still has it in a cookie. */
  static String csrfTokenOf(RoutingContext context) {
    Cookie cookie = context.request().getCookie(CSRF_COOKIE);
    return context.get(CSRF, cookie == null ? "" : cookie.getValue());
  }

  boolean needed() {
    return !tokens.none();
  }

  Optional<Person> personOf(RoutingContext context) {
    return needed()
        ? Optional.ofNullable(context.session())
            .map(session -> session.<SignIn>get(SIGN_IN))
            .filter(signIn -> clock.instant().isBefore(signIn.ends()))
            .map(SignIn::person)
        : Optional.of(new Person(Caller.LOCAL, ""));
  }

  /** In a new session, since somebody else may have planted the old one. */
  void signIn(RoutingContext context, String token) {
    Caller caller =
        tokens.holderOf(token).orElseThrow(() -> new PageException(401, "signin.wrong"));
    if (Section.of(caller.role()).isEmpty()) {
      throw new PageException(403, "signin.storefront");
    }
    signOut(context);
    Session session = handlersFor(context).session().newSession(context);
    session.put(SIGN_IN, new SignIn(new Person(caller, token), clock.instant().plus(LIFETIME)));
    store.put(session);
  }

  void signOut(RoutingContext context) {
    context.session().destroy();
    store.delete(context.session().id());
  }

  void carry(RoutingContext context, Carried what) {
    carried.put(context.session().id(), what);
  }

  Optional<Carried> collect(RoutingContext context) {
    return Optional.ofNullable(context.session())
        .map(session -> carried.asMap().remove(session.id()));
  }
}
