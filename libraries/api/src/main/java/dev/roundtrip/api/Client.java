package dev.roundtrip.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls one service. Safe to share between threads.
 *
 * <pre>{@code
 * Client roundtrip = Client.at(URI.create("http://localhost:8080"), token);
 * OrderView order = roundtrip.call(OrderApi.READ.of("ORD-1"));
 * }</pre>
 *
 * <p>A 4xx answer is a {@link RefusedException} or a {@link NoSuchRouteException}; a 5xx answer or
 * none is an {@link UnreachableException}. A busy service is asked again when it says to, which
 * every route allows.
 *
 * <p>It uses {@link HttpURLConnection} because {@code java.net.http} takes longer to start than
 * most commands take to run.
 */
public final class Client {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration SHORT_PATIENCE = Duration.ofSeconds(5);

  /**
   * A successful answer.
   *
   * @param replayed whether the service had taken this very request before
   * @param version the body's ETag, if it has one
   */
  public record Answer<A>(int status, A body, boolean replayed, @Nullable String version) {}

  /**
   * Where the calls go.
   *
   * @param service its name in the settings, if those gave the address and the token
   */
  private record Server(URI address, @Nullable String token, @Nullable String service) {
    String advice(String text) {
      return service == null ? "" : " " + text;
    }

    String otherAddress() {
      return advice("Give --url, or set services." + service + " to its own address.");
    }
  }

  private final Server server;
  private final Duration wait;
  private final Duration patience;
  private final boolean asksAgain;

  private Client(Server server, Duration wait, Duration patience, boolean asksAgain) {
    this.server = server;
    this.wait = wait;
    this.patience = patience;
    this.asksAgain = asksAgain;
  }

  /** The service at an address. The token is null where none is needed. */
  public static Client at(URI address, @Nullable String token) {
    return to(new Server(address, token, null));
  }

  /** The service at the setting {@code services.NAME}, or else at {@code url}. */
  public static Client of(Settings settings, String service) {
    return to(
        new Server(addressOf(settings, service), settings.optional("token").orElse(null), service));
  }

  private static Client to(Server server) {
    if (server.token() != null && !server.token().matches("[!-~]+")) {
      throw new BadInputException("The token holds a space or a character that is not ASCII.");
    }
    return new Client(server, Duration.ZERO, PATIENCE, true);
  }

  public static URI addressOf(Settings settings, String service) {
    String own = "services." + service;
    return settings.url(settings.isSet(own) ? own : "url");
  }

  /** This client, asking the service to hold each answer until the order has ended. */
  public Client waiting(Duration atMost) {
    return new Client(server, atMost, patience, asksAgain);
  }

  /** This client, soon giving up on a service that is silent or not ready. */
  public Client impatient() {
    return new Client(server, wait, SHORT_PATIENCE, asksAgain);
  }

  /** This client, waiting that long for an answer and not asking a busy service again. */
  public Client once(Duration timeout) {
    return new Client(server, wait, timeout, false);
  }

  public <A> A call(Call<A> call) {
    return send(call).body();
  }

  /** As {@link #call}, but empty if there is no such order, SKU or product. */
  public <A> Optional<A> find(Call<A> call) {
    try {
      return Optional.of(call(call));
    } catch (RefusedException e) {
      if (e.status() == HttpURLConnection.HTTP_NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** The items of every page of a list. A page is fetched only when its items are wanted. */
  public <T, P extends Page<T>> Stream<T> list(Call<P> first) {
    return Stream.iterate(
            Optional.of(call(first)),
            Optional::isPresent,
            page -> page.map(Page::next).map(next -> call(first.where(Parameter.AFTER, next))))
        .flatMap(page -> page.orElseThrow().items().stream());
  }

  public <A> Answer<A> send(Call<A> call) {
    long givesUpAt = System.nanoTime() + patience.toNanos();
    try {
      while (true) {
        HttpURLConnection http = open(call);
        int status = http.getResponseCode();
        byte[] body = read(status < 400 ? http.getInputStream() : http.getErrorStream());
        long pause = TimeUnit.SECONDS.toNanos(http.getHeaderFieldInt("Retry-After", -1));
        if (asksAgain
            && (status == 429 || status == 503)
            && pause >= 0
            && pause < givesUpAt - System.nanoTime()) {
          TimeUnit.NANOSECONDS.sleep(pause);
        } else if (status / 100 == 2) {
          A answer = decode(body, call.operation().answer()).orElseThrow(() -> stranger(status));
          return new Answer<>(
              status,
              answer,
              "true".equals(http.getHeaderField("Idempotent-Replayed")),
              http.getHeaderField("ETag"));
        } else {
          throw failure(call, status, body);
        }
      }
    } catch (IOException e) {
      throw new UnreachableException(
          e,
          "Roundtrip does not answer at %s (%s).".formatted(server.address(), e.getMessage())
              + server.advice("Start it with roundtrip dev, or give --url."));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("Interrupted while waiting for " + server.address() + ".");
    }
  }

  private HttpURLConnection open(Call<?> call) throws IOException {
    String base = server.address().toString();
    URI address =
        URI.create(
            (base.endsWith("/") ? base.substring(0, base.length() - 1) : base) + call.target());
    HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection();
    http.setRequestMethod(call.operation().method());
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    http.setReadTimeout((int) patience.plus(wait).toMillis());
    http.setRequestProperty("Accept", call.operation().answerMediaType());
    if (server.token() != null) {
      http.setRequestProperty("Authorization", "Bearer " + server.token());
    }
    if (!wait.isZero()) {
      http.setRequestProperty("Prefer", "wait=" + wait.toSeconds());
    }
    if (call.version() != null) {
      http.setRequestProperty("If-Match", call.version());
    }
    // Some proxies refuse a POST that does not state a length.
    Object body =
        call.body() == null && call.operation().method().equals("POST") ? Map.of() : call.body();
    if (body != null) {
      http.setRequestProperty(
          "Content-Type", body instanceof byte[] ? "application/octet-stream" : "application/json");
      http.setDoOutput(true);
      try (OutputStream out = http.getOutputStream()) {
        out.write(body instanceof byte[] file ? file : Json.bytes(body));
      }
    }
    return http;
  }

  private static byte[] read(@Nullable InputStream body) throws IOException {
    try (body) {
      return body == null ? new byte[0] : body.readAllBytes();
    }
  }

  private static <A> Optional<A> decode(byte[] body, Class<A> type) {
    if (type == byte[].class || type == String.class) {
      return Optional.of(type.cast(type == String.class ? new String(body, UTF_8) : body));
    }
    ObjectReader reader =
        Json.MAPPER.reader().without(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
    try {
      return Optional.ofNullable(reader.readValue(body, type));
    } catch (IOException notOurs) {
      return Optional.empty();
    }
  }

  private RuntimeException failure(Call<?> call, int status, byte[] body) {
    ProblemDetails problem = decode(body, ProblemDetails.class).orElse(null);
    if (problem == null || Objects.isNull(problem.detail())) {
      return stranger(status);
    }
    if (problem.detail().equals(ProblemDetails.NO_SUCH_ROUTE)) {
      return new NoSuchRouteException(
          "The server at %s has no route %s %s."
                  .formatted(server.address(), call.operation().method(), call.path())
              + server.otherAddress());
    }
    if (status / 100 != 4 || status == 408 || status == 429) {
      return new UnreachableException(
          "%s answered %d: %s".formatted(server.address(), status, problem.detail()), problem);
    }
    return new RefusedException(
        status,
        problem.detail()
            + (status == 401 ? server.advice("Give --token, or set ROUNDTRIP_TOKEN.") : ""),
        problem.field());
  }

  private UnreachableException stranger(int status) {
    return new UnreachableException(
        "%s answered with status %d, and not as Roundtrip does.".formatted(server.address(), status)
            + server.advice("Check --url."));
  }
}
