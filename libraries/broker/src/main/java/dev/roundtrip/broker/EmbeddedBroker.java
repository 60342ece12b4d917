package dev.roundtrip.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * One KRaft node on loopback, both broker and controller. It has no replicas to lean on, so it
 * syncs each write to disk before it acknowledges it.
 *
 * <p>It uses Kafka's internal classes, and assumes what {@code EmbeddedBrokerTest} checks:
 *
 * <ul>
 *   <li>clients can connect once {@code startup} returns, and Kafka knows every setting given here;
 *   <li>a node can run as a controller alone, and so forget its old registration as a broker;
 *   <li>after that, a transaction that the last run left open gets its marker on every partition.
 * </ul>
 */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int NODE = 1;
  private static final Duration MAX_CONTROLLER_START = Duration.ofMinutes(1);
  private static final long BETWEEN_TRIES_MS = 20;

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Starts on the folder's data, or on an empty folder, and returns once clients can connect.
   *
   * @param port 0 for any free one
   * @throws BindException if the port is in use
   */
  public static EmbeddedBroker start(Path data, int port) throws IOException {
    return start(data, port, config -> {});
  }

  /** The same, with a last word on the broker's settings, such as one more listener. */
  public static EmbeddedBroker start(Path data, int port, Consumer<Properties> adjust)
      throws IOException {
    int clientPort = claim(port);
    String folder = Files.createDirectories(data).toAbsolutePath().toString();
    if (Files.exists(data.resolve("meta.properties"))) {
      forgetLastRun(folder);
    } else {
      format(folder);
    }
    Properties config = config(folder, clientPort, claim(0));
    adjust.accept(config);
    KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    server.startup();
    return new EmbeddedBroker(server, clientPort);
  }

  /** Kafka halts the JVM when it cannot write its data. The action must end the JVM too. */
  public static void insteadOfHalting(Runnable action) {
    Exit.setHaltProcedure((status, message) -> action.run());
  }

  /** The port itself, or for 0 one that is free now. */
  public static int freePort(int port) {
    try {
      return port == 0 ? claim(0) : port;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What clients give as {@code bootstrap.servers}. */
  public String address() {
    return HOST + ":" + port;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  /** Kafka reports a busy port late and at length, so try it first. */
  private static int claim(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /**
   * Kafka 4.4 takes a partition without a leader for a deleted one, and completes a transaction
   * without writing its marker there, which blocks that partition's readers for good. A restarted
   * node runs into this: it acts on its old leaderships until the controller takes them away. So
   * the controller first runs alone and removes the old registration.
   */
  private static void forgetLastRun(String folder) throws IOException {
    int port = claim(0);
    Properties config = config(folder, 0, port);
    config.put("process.roles", "controller");
    config.put("listeners", CONTROLLER + "://" + HOST + ":" + port);
    KafkaRaftServer controller =
        new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    controller.startup();
    try {
      unregisterAt(port);
    } catch (ExecutionException | InterruptedException e) {
      if (!(e.getCause() instanceof BrokerIdNotRegisteredException)) {
        throw new IOException("Kafka cannot recover " + folder + ": " + e.getMessage(), e);
      }
    } finally {
      controller.shutdown();
      controller.awaitShutdown();
    }
  }

  /** A controller takes connections before it has read its log, and refuses them until it has. */
  private static void unregisterAt(int port) throws ExecutionException, InterruptedException {
    long givesUpAt = System.nanoTime() + MAX_CONTROLLER_START.toNanos();
    while (true) {
      try (Admin admin =
          Admin.create(
              Map.of("bootstrap.controllers", HOST + ":" + port, "retry.backoff.ms", "20"))) {
        admin.unregisterBroker(NODE).all().get();
        return;
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof UnsupportedVersionException)
            || System.nanoTime() - givesUpAt > 0) {
          throw e;
        }
        Thread.sleep(BETWEEN_TRIES_MS);
      }
    }
  }

  private static void format(String folder) throws IOException {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(NODE)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName(CONTROLLER)
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .addDirectory(folder)
          .setMetadataLogDirectory(folder)
          .run();
    } catch (Exception e) {
      throw new IOException("Kafka cannot use " + folder + ": " + e.getMessage(), e);
    }
  }

  private static Properties config(String folder, int port, int controllerPort) throws IOException {
    Properties config = new Properties();
    try (InputStream defaults = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
      config.load(defaults);
    }
    config.put("node.id", Integer.toString(NODE));
    config.put("log.dirs", folder);
    config.put(
        "listeners",
        "PLAINTEXT://%s:%s,%s://%1$s:%s".formatted(HOST, port, CONTROLLER, controllerPort));
    config.put("controller.listener.names", CONTROLLER);
    config.put("controller.quorum.voters", NODE + "@" + HOST + ":" + controllerPort);
    return config;
  }
}
