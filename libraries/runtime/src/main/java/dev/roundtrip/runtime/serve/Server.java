package dev.roundtrip.runtime.serve;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.logs.FatalErrors;
import dev.roundtrip.logs.Logs;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Services as a shop deploys them: with tokens, JSON logs, and a drain when they are stopped. */
public final class Server implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  private static final List<String> TOKENS =
      List.of("auth.storefront", "auth.operator", "auth.auditor");

  private final Host host;

  private Server(Host host) {
    this.host = host;
  }

  /** Waits for Kafka and starts the services, which need not be ready when this returns. */
  public static Server start(Settings settings, int port, List<Function<Host, Service>> makers) {
    List<String> missing = TOKENS.stream().filter(key -> settings.list(key).isEmpty()).toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "A service does not start without its tokens. Set %s, each to a long random text of its own."
              .formatted(String.join(", ", missing)));
    }
    Host host = Host.listen(settings, port);
    try {
      host.run(makers.stream().map(maker -> maker.apply(host)).toList());
      return new Server(host);
    } catch (RuntimeException e) {
      host.close();
      throw e;
    }
  }

  /** Runs the services until SIGTERM or SIGINT ends the JVM. */
  public static void run(Settings settings, int port, List<Function<Host, Service>> makers)
      throws InterruptedException {
    Logs.asJson(settings);
    FatalErrors.exitWhenFull(Path.of(settings.text("state.dir")));
    Server server = start(settings, port, makers);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.close();
                  Logs.finish();
                },
                "stopping"));
    server.host.ready().join();
    LOG.info("Roundtrip is ready at http://{}", server.host.address());
    Thread.currentThread().join();
  }

  public Host host() {
    return host;
  }

  @Override
  public void close() {
    LOG.info("Finishing the requests in hand");
    host.drain();
    host.close();
    LOG.info("Stopped");
  }
}
