package dev.roundtrip.console.remote;

import dev.roundtrip.api.Client;
import dev.roundtrip.base.Settings;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Where each service is: at the setting {@code services.NAME}, or else at {@code url}. */
public final class Connections {
  static final String SANDBOX = "sandbox";

  private static final int MAX_CONNECTIONS_TO_A_SERVICE = 64;

  private final Map<String, Executor> threads = new ConcurrentHashMap<>();
  private final Duration timeout;
  private final URI usual;
  private final BooleanSupplier kafkaSilent;
  private final Map<String, URI> addresses = new HashMap<>();

  public Connections(Settings settings, BooleanSupplier kafkaSilent) {
    this.kafkaSilent = kafkaSilent;
    this.timeout = settings.duration("console.timeout");
    this.usual = settings.url("url");
    settings.under("services.").keySet().stream()
        .filter(name -> settings.isSet("services." + name))
        .forEach(name -> addresses.put(name, settings.url("services." + name)));
  }

  public boolean hasSandbox() {
    return addresses.containsKey(SANDBOX);
  }

  /** The services as the holder of a token reaches them. It is empty where none is needed. */
  public Services as(String token) {
    return new Services(
        name ->
            new Remote(
                threads.computeIfAbsent(name, Connections::threadsFor),
                name,
                Client.at(addresses.getOrDefault(name, usual), token.isEmpty() ? null : token),
                timeout,
                name.equals(SANDBOX) ? () -> false : kafkaSilent));
  }

  /**
   * Each service has its own, so that one that hangs holds up no other's panel. Calls wait here
   * only for the pages in hand, of which there are few.
   */
  private static Executor threadsFor(String service) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            MAX_CONNECTIONS_TO_A_SERVICE,
            MAX_CONNECTIONS_TO_A_SERVICE,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, "console-" + service);
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
