package dev.roundtrip.console.remote;

import dev.roundtrip.base.Settings;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.PoolOptions;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Where each service is: at the setting {@code services.NAME}, or else at {@code url}. */
public final class Connections {
  private static final int MAX_CONNECTIONS_TO_A_SERVICE = 64;

  private final HttpClient http;
  private final Duration timeout;
  private final URI usual;
  private final Map<String, URI> addresses = new HashMap<>();

  public Connections(Vertx vertx, Settings settings) {
    this.timeout = settings.duration("console.timeout");
    this.usual = settings.url("url");
    settings.under("services.").keySet().stream()
        .filter(name -> settings.isSet("services." + name))
        .forEach(name -> addresses.put(name, settings.url("services." + name)));
    this.http =
        vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS_TO_A_SERVICE));
  }

  public boolean hasSandbox() {
    return addresses.containsKey("sandbox");
  }

  /** The services as the holder of a token reaches them. It is empty where none is needed. */
  public Services as(String token) {
    return new Services(
        name -> new Remote(http, name, addresses.getOrDefault(name, usual), token, timeout));
  }
}
