package dev.roundtrip.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bearer tokens in the {@code auth.*} settings: a list of {@code token} or {@code name:token}.
 */
public final class Tokens {
  @SuppressWarnings("ArrayRecordComponent") // Compared in constant time, and never through equals.
  private record Known(byte[] token, Caller caller) {}

  private final List<Known> known;

  private Tokens(List<Known> known) {
    this.known = known;
  }

  public static Tokens from(Settings settings) {
    Map<String, Known> known = new LinkedHashMap<>();
    for (Role role : Role.values()) {
      String roleName = role.name().toLowerCase(Locale.ROOT);
      for (String entry : settings.list("auth." + roleName)) {
        int colon = entry.indexOf(':');
        String token = entry.substring(colon + 1);
        Caller caller = new Caller(colon > 0 ? entry.substring(0, colon) : roleName, role);
        if (token.isEmpty() || known.put(token, new Known(token.getBytes(UTF_8), caller)) != null) {
          throw new BadInputException(
              "auth."
                  + roleName
                  + " holds a token that is empty or already in use. Give each caller its own.");
        }
      }
    }
    if (known.isEmpty() && !SameOrigin.loopback(settings.text("http.host"))) {
      throw new BadInputException(
          "http.host is not a loopback address, so tokens are needed. Set auth.operator.");
    }
    return new Tokens(List.copyOf(known.values()));
  }

  /** With none, anyone on this machine is an operator. */
  public boolean none() {
    return known.isEmpty();
  }

  /** A token with which this instance can call another that has the same settings. */
  public Optional<String> anyFor(Access access) {
    return known.stream()
        .filter(each -> access.admits(each.caller().role()))
        .map(each -> new String(each.token(), UTF_8))
        .findFirst();
  }

  public Optional<Caller> holderOf(String token) {
    byte[] given = token.getBytes(UTF_8);
    return known.stream()
        .filter(each -> MessageDigest.isEqual(given, each.token()))
        .map(Known::caller)
        .findFirst();
  }

  /** The caller behind an {@code Authorization} header, if it has the access. */
  public Caller admit(@Nullable String authorization, Access access) {
    if (none() || access == Access.PUBLIC) {
      return Caller.LOCAL;
    }
    Caller caller =
        Optional.ofNullable(authorization)
            .flatMap(header -> tokenIn(header, access))
            .flatMap(this::holderOf)
            .orElseThrow(
                () -> new Problem(401, "Send a valid token as Authorization: Bearer TOKEN."));
    if (!access.admits(caller.role())) {
      throw new Problem(
          403,
          "A token of the "
              + caller.role().name().toLowerCase(Locale.ROOT)
              + " role may not do this.");
    }
    return caller;
  }

  /** A schema registry's clients can send only a password, so for inspecting that is taken too. */
  private static Optional<String> tokenIn(String header, Access access) {
    if (header.regionMatches(true, 0, "Bearer ", 0, 7)) {
      return Optional.of(header.substring(7).strip());
    }
    if ((access != Access.INSPECT && access != Access.FIND)
        || !header.regionMatches(true, 0, "Basic ", 0, 6)) {
      return Optional.empty();
    }
    try {
      String login = new String(Base64.getDecoder().decode(header.substring(6).strip()), UTF_8);
      return Optional.of(login.substring(login.indexOf(':') + 1));
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }
}
