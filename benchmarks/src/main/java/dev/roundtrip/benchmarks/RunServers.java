package dev.roundtrip.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The servers of one run and their folder. No server outlives it, even after Ctrl-C. */
final class RunServers implements AutoCloseable {
  /** Below the ports that connections are given, so that a killed server finds its own free. */
  private static final int FIRST_PORT = 20_000;

  private static final int LAST_PORT = 32_000;

  private final Path home = Path.of(System.getProperty("roundtrip.home", "."));
  private final Path folder;
  private final List<ServerProcess> servers = new CopyOnWriteArrayList<>();
  private int nextPort = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);

  /** By default not in the temporary folder, which may be memory, where a sync costs nothing. */
  RunServers(@Nullable Path parent) throws IOException {
    this.folder =
        Files.createTempDirectory(
            Files.createDirectories(
                requireNonNullElse(parent, home.resolve("benchmarks/target/runs"))),
            "run");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  Path folder() {
    return folder;
  }

  static String url(int port) {
    return "http://127.0.0.1:" + port;
  }

  int freePort() {
    while (true) {
      try (ServerSocket socket =
          new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException taken) {
        // The next one may be free.
      }
    }
  }

  /** Runs {@code roundtrip ARGUMENTS} with the settings, and with {@code java} as its JAVA_OPTS. */
  ServerProcess start(String name, String java, Settings settings, Object... arguments)
      throws IOException {
    return start(name, java, Map.of(), settings, arguments);
  }

  /** The same, with more variables in its environment. */
  ServerProcess start(
      String name,
      String java,
      Map<String, String> environment,
      Settings settings,
      Object... arguments)
      throws IOException {
    // In a file, so that tokens do not show in the list of processes.
    Path config = folder.resolve(name + ".properties");
    Properties values = new Properties();
    values.putAll(settings.under(""));
    try (var out = Files.newBufferedWriter(config)) {
      values.store(out, null);
    }
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of(home.resolve("roundtrip")),
                    Stream.concat(Stream.of(arguments), Stream.of("--config", config)))
                .map(Object::toString)
                .toList());
    command.environment().keySet().removeIf(variable -> variable.startsWith("ROUNDTRIP_"));
    command.environment().putAll(environment);
    command.environment().merge("JAVA_OPTS", java, (theirs, ours) -> ours + " " + theirs);
    // RocksDB unpacks itself at each start, and a killed server would leave that copy in /tmp.
    command
        .environment()
        .put(
            "ROCKSDB_SHAREDLIB_DIR",
            Files.createDirectories(folder.resolve(name + ".lib")).toAbsolutePath().toString());
    ServerProcess server = new ServerProcess(name, command, folder);
    servers.add(server);
    return server;
  }

  /** Fails if a server has ended by itself. */
  void requireAllAlive() {
    servers.forEach(ServerProcess::requireAlive);
  }

  /** Of all its servers together. */
  long residentMegabytes() throws IOException {
    long sum = 0;
    for (ServerProcess server : servers) {
      sum += server.residentMegabytes();
    }
    return sum;
  }

  /** For a run that found nothing to look into. */
  void discard() throws IOException {
    close();
    Disk.delete(folder);
  }

  @Override
  public void close() {
    servers.forEach(ServerProcess::retire);
  }
}
