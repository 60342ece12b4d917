package dev.roundtrip.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roundtrip.runtime.http.Caller;
import dev.roundtrip.runtime.http.Tokens;
import io.vertx.core.MultiMap;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is behind each browser. A browser holds only a random id; the token that it signed in with
 * stays here, so signing out or restarting ends the session for good.
 */
final class Sessions {
  private static final String COOKIE = "roundtrip_session";
  private static final Duration LIFETIME = Duration.ofHours(12);
  private static final int MAX_SESSIONS = 10_000;
  private static final int MAX_CARRIED_CHARACTERS = 8_000_000;

  /** Someone who is signed in. */
  record Person(Caller caller, String token) {}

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
  private final Cache<String, Person> people =
      Caffeine.newBuilder().expireAfterWrite(LIFETIME).maximumSize(MAX_SESSIONS).build();
  private final Cache<String, Carried> carried =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofMinutes(1))
          .maximumWeight(MAX_CARRIED_CHARACTERS)
          .weigher((String id, Carried what) -> what.size())
          .build();

  Sessions(Tokens tokens) {
    this.tokens = tokens;
  }

  boolean needed() {
    return !tokens.none();
  }

  /** The browser's id. One that has none is given one. */
  String idOf(RoutingContext context) {
    Cookie cookie = context.request().getCookie(COOKIE);
    return cookie == null || cookie.getValue().isEmpty() ? renew(context) : cookie.getValue();
  }

  Optional<Person> personAt(String id) {
    return needed()
        ? Optional.ofNullable(people.getIfPresent(id))
        : Optional.of(new Person(Caller.LOCAL, ""));
  }

  /** Under a new id, since somebody else may have chosen the old one. */
  void signIn(RoutingContext context, String token) {
    Caller caller =
        tokens.holderOf(token).orElseThrow(() -> new PageException(401, "signin.wrong"));
    if (Section.of(caller.role()).isEmpty()) {
      throw new PageException(403, "signin.storefront");
    }
    signOut(context);
    people.put(renew(context), new Person(caller, token));
  }

  void signOut(RoutingContext context) {
    people.invalidate(idOf(context));
  }

  /** What this browser's forms must carry. Another site can read neither it nor the id. */
  static String proofOf(String id) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(id.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  void carry(String id, Carried what) {
    carried.put(id, what);
  }

  Optional<Carried> collect(String id) {
    return Optional.ofNullable(carried.asMap().remove(id));
  }

  private static String renew(RoutingContext context) {
    String id = UUID.randomUUID().toString();
    // TLS ends at a proxy, so only the browser or the proxy can tell that there is any.
    boolean secure =
        Stream.of("Origin", "X-Forwarded-Proto")
            .map(context.request()::getHeader)
            .anyMatch(value -> value != null && value.startsWith("https"));
    context
        .response()
        .addCookie(
            Cookie.cookie(COOKIE, id)
                .setPath("/")
                .setHttpOnly(true)
                .setSecure(secure)
                .setSameSite(CookieSameSite.LAX));
    return id;
  }
}
