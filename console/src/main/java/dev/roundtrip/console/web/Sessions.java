package dev.roundtrip.console.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.runtime.http.Caller;
import dev.roundtrip.runtime.http.Tokens;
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

  /** An id that outlasts signing in, and that the browser is never told. */
  private static final String BROWSER = "browser";

  private static final Duration LIFETIME = Duration.ofHours(12);

  /** Someone who is signed in. */
  record Person(Caller caller, String token) {}

  /** Vert.x ends a session only when it is idle, which a page that refreshes itself never is. */
  private record SignIn(Person person, Instant ends) {}

  private record Handlers(SessionHandler session, CSRFHandler csrf) {}

  /** A page in one browser. */
  private record Tab(String browser, String page) {}

  private final Tokens tokens;
  private final InstantSource clock;
  private final SessionStore store;
  private final Handlers overHttp;
  private final Handlers overHttps;
  private final Cache<String, Carried> carried = carriedFor(Duration.ofMinutes(1));

  /** Forms that came after their session had ended. They wait for the next sign-in. */
  private final Cache<Tab, Carried> held = carriedFor(LIFETIME);

  Sessions(Vertx vertx, Tokens tokens, InstantSource clock) {
    this.tokens = tokens;
    this.clock = clock;
    this.store = new BoundedSessionStore(vertx, LIFETIME, session -> session.get(SIGN_IN) != null);
    String secret = UUID.randomUUID().toString();
    this.overHttp = handlers(vertx, store, secret, false);
    this.overHttps = handlers(vertx, store, secret, true);
  }

  private static <K> Cache<K, Carried> carriedFor(Duration time) {
    return Caffeine.newBuilder()
        .expireAfterWrite(time)
        .maximumWeight(Carried.MAX_CHARACTERS)
        .weigher((K key, Carried what) -> what.size())
        .build();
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

  /** Whether the browser says that one of the console's own pages sent the request. */
  static boolean fromOurPage(RoutingContext context) {
    String site = context.request().getHeader("Sec-Fetch-Site");
    String origin = context.request().getHeader("Origin");
    // Over plain HTTP, browsers send only the origin.
    return site != null
        ? site.equals("same-origin")
        : origin != null && origin.equalsIgnoreCase(originOf(context));
  }

  static String originOf(RoutingContext context) {
    return (overHttps(context) ? "https://" : "http://") + context.request().authority();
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
    String browser = browserOf(context);
    signOut(context);
    Session session = handlersFor(context).session().newSession(context);
    session.put(SIGN_IN, new SignIn(new Person(caller, token), clock.instant().plus(LIFETIME)));
    session.put(BROWSER, browser);
    store.put(session);
  }

  void signOut(RoutingContext context) {
    context.session().destroy();
    store.delete(context.session().id());
  }

  void carry(RoutingContext context, Carried what) {
    carried.put(context.session().id(), what);
  }

  void hold(RoutingContext context, String page, Carried what) {
    held.put(new Tab(browserOf(context), page), what);
  }

  Optional<Carried> collect(RoutingContext context, String page) {
    if (context.session() == null) {
      return Optional.empty();
    }
    Optional<Carried> latest = Optional.ofNullable(carried.asMap().remove(context.session().id()));
    return personOf(context)
        .map(signedIn -> held.asMap().remove(new Tab(browserOf(context), page)))
        .or(() -> latest);
  }

  private static String browserOf(RoutingContext context) {
    context.session().putIfAbsent(BROWSER, UUID.randomUUID().toString());
    return context.session().get(BROWSER);
  }
}
