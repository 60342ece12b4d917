package dev.roundtrip.console.web;

import dev.roundtrip.console.words.Words;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.LanguageHeader;
import io.vertx.ext.web.RoutingContext;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;

/** The language and the time zone that a browser asks for. */
final class Preferences {
  private static final String LANGUAGE = "roundtrip_language";

  /** Set by console.js. */
  private static final String ZONE = "roundtrip_zone";

  private static final ZoneId UTC = ZoneId.of("UTC");

  private Preferences() {}

  static Words wordsFor(RoutingContext context) {
    String language =
        Stream.concat(
                cookie(context, LANGUAGE).stream(),
                context.acceptableLanguages().stream().map(LanguageHeader::tag))
            .filter(Words.LANGUAGES::contains)
            .findFirst()
            .orElse(Words.LANGUAGES.get(0));
    return new Words(language, zoneOf(context));
  }

  static void choose(RoutingContext context, String language) {
    context
        .response()
        .addCookie(
            Cookie.cookie(LANGUAGE, language)
                .setPath("/")
                .setMaxAge(Duration.ofDays(365).toSeconds())
                .setSameSite(CookieSameSite.LAX));
  }

  private static ZoneId zoneOf(RoutingContext context) {
    try {
      return cookie(context, ZONE).map(ZoneId::of).orElse(UTC);
    } catch (DateTimeException e) {
      return UTC;
    }
  }

  private static Optional<String> cookie(RoutingContext context, String name) {
    return Optional.ofNullable(context.request().getCookie(name)).map(Cookie::getValue);
  }
}
