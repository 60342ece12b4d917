package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One service's HTTP interface. A 4xx answer is a {@link RefusedException}; a 5xx answer or none is
 * an {@link UnreachableException}. A busy service is asked again when it says to, which every route
 * allows. Safe to share between threads.
 *
 * <p>It uses {@link HttpURLConnection} because {@code java.net.http} takes longer to start than
 * most commands take to run.
 */
public final class Client {
  /** How many connections to one service are kept open between calls. */
  public static final int MAX_CONNECTIONS = 128;

  /** The most items that a list route gives at once. */
  public static final int MAX_PAGE = 1000;

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration SHORT_PATIENCE = Duration.ofSeconds(5);

  static {
    System.setProperty("http.maxConnections", Integer.toString(MAX_CONNECTIONS));
  }

  /**
   * A successful answer.
   *
   * @param replayed whether the service had taken this very request before
   */
  public record Answer(int status, JsonNode body, boolean replayed) {}

  private final URI address;
  private final Optional<String> token;
  private final Duration wait;
  private final Duration patience;

  private Client(URI address, Optional<String> token, Duration wait, Duration patience) {
    this.address = address;
    this.token = token;
    this.wait = wait;
    this.patience = patience;
  }

  /** The service at the setting {@code services.NAME}, or else at {@code url}. */
  public static Client of(Settings settings, String service) {
    Optional<String> token = settings.optional("token");
    if (token.isPresent() && !token.get().matches("[!-~]+")) {
      throw new BadInputException("The token holds a space or a character that is not ASCII.");
    }
    return new Client(addressOf(settings, service), token, Duration.ZERO, PATIENCE);
  }

  public static URI addressOf(Settings settings, String service) {
    String own = "services." + service;
    return settings.url(settings.isSet(own) ? own : "url");
  }

  /** This client, asking the service to hold each answer until the order has ended. */
  public Client waiting(Duration atMost) {
    return new Client(address, token, atMost, patience);
  }

  /** This client, soon giving up on a service that is silent or not ready. */
  public Client impatient() {
    return new Client(address, token, wait, SHORT_PATIENCE);
  }

  /** Fills each {@code %s} with a value, escaped so that it stays one segment or one parameter. */
  public static String path(String template, Object... values) {
    return String.format(
        template,
        Arrays.stream(values)
            .map(value -> URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20"))
            .toArray());
  }

  public JsonNode get(String path) {
    return send("GET", path, null).body();
  }

  /** As {@link #get}, but empty for a 404. */
  public Optional<JsonNode> find(String path) {
    try {
      return Optional.of(get(path));
    } catch (RefusedException e) {
      if (e.status() == HttpURLConnection.HTTP_NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** The items in {@code field} of every page of a list. The path must have a query. */
  public Stream<JsonNode> pages(String path, String field) {
    // Stream.iterate fetches a page only when its items are wanted.
    return Stream.iterate(
            Optional.of(get(path)),
            Optional::isPresent,
            page ->
                page.map(last -> last.get("next"))
                    .map(next -> get(path + path("&after=%s", next.asText()))))
        .flatMap(page -> page.orElseThrow().path(field).valueStream());
  }

  public JsonNode post(String path, Object body) {
    return send("POST", path, body).body();
  }

  public JsonNode put(String path, Object body) {
    return send("PUT", path, body).body();
  }

  public Answer send(String method, String path, @Nullable Object body) {
    long givesUpAt = System.nanoTime() + patience.toNanos();
    try {
      while (true) {
        HttpURLConnection call = open(method, path, body);
        int status = call.getResponseCode();
        JsonNode answer = read(status < 400 ? call.getInputStream() : call.getErrorStream());
        long pause = TimeUnit.SECONDS.toNanos(call.getHeaderFieldInt("Retry-After", -1));
        if ((status == 429 || status == 503)
            && pause >= 0
            && pause < givesUpAt - System.nanoTime()) {
          TimeUnit.NANOSECONDS.sleep(pause);
        } else if (status / 100 == 2 && (answer.isContainerNode() || status == 204)) {
          return new Answer(
              status, answer, "true".equals(call.getHeaderField("Idempotent-Replayed")));
        } else {
          throw failure(status, answer);
        }
      }
    } catch (IOException e) {
      throw new UnreachableException(
          "Roundtrip does not answer at %s (%s). Start it with roundtrip dev, or give --url."
              .formatted(address, e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("Interrupted while waiting for " + address + ".");
    }
  }

  private HttpURLConnection open(String method, String path, @Nullable Object body)
      throws IOException {
    HttpURLConnection call =
        (HttpURLConnection) URI.create(address + path).toURL().openConnection();
    call.setRequestMethod(method);
    call.setInstanceFollowRedirects(false);
    call.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    call.setReadTimeout((int) patience.plus(wait).toMillis());
    call.setRequestProperty("Accept", "application/json");
    token.ifPresent(value -> call.setRequestProperty("Authorization", "Bearer " + value));
    if (!wait.isZero()) {
      call.setRequestProperty("Prefer", "wait=" + wait.toSeconds());
    }
    if (body != null) {
      call.setRequestProperty("Content-Type", "application/json");
      call.setDoOutput(true);
      try (OutputStream out = call.getOutputStream()) {
        out.write(Json.bytes(body));
      }
    }
    return call;
  }

  private static JsonNode read(@Nullable InputStream body) throws IOException {
    try (body) {
      return body == null ? MissingNode.getInstance() : JsonTrees.read(body.readAllBytes());
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private RuntimeException failure(int status, JsonNode problem) {
    if (!problem.has("detail")) {
      return new UnreachableException(
          "%s answered with status %d, and not as Roundtrip does. Check --url."
              .formatted(address, status));
    }
    String detail = problem.path("detail").asText();
    if (status / 100 != 4 || status == 429) {
      return new UnreachableException("%s answered %d: %s".formatted(address, status, detail));
    }
    return new RefusedException(
        status, status == 401 ? detail + " Give --token, or set ROUNDTRIP_TOKEN." : detail);
  }
}
