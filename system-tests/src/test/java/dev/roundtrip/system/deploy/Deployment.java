package dev.roundtrip.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.cli.server.ServiceNames;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.serve.Server;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import dev.roundtrip.topics.Kafka;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Services as {@code serve} runs them, each on its own port and disk, with providers over HTTP. */
final class Deployment implements AutoCloseable {
  static final String STOREFRONT = "storefront-secret";
  static final String OPERATOR = "operator-secret";
  static final String AUDITOR = "auditor-secret";
  static final String EDITOR = "editor-secret";
  static final String[] ORDER_SERVICES = {"order", "inventory", "payment", "shipping"};

  /** One running server. {@code shop} calls it as the operator Ada. */
  record Instance(Server server, Path disk, Shop shop) {
    Instance ready() {
      Shop.eventually().until(server.host()::notReady, Map::isEmpty);
      return this;
    }

    double metric(String series) {
      return Deployment.metric(shop, series);
    }
  }

  final Map<String, String> settings = new TreeMap<>();
  final Shop sandbox;
  private final Host providers = Host.listen(Settings.of(Map.of()), 0);
  private final List<Instance> running = new CopyOnWriteArrayList<>();

  Deployment(String kafka) {
    providers.run(List.of(Sandbox.open(providers, Folders.next())));
    sandbox = new Shop("http://" + providers.address());
    with("kafka.bootstrap.servers", kafka);
    with("topics.prefix", "test-" + UUID.randomUUID() + ".");
    with("auth.storefront", STOREFRONT).with("auth.operator", "ada:" + OPERATOR);
    with("auth.auditor", AUDITOR).with("auth.editor", EDITOR);
    for (String provider : List.of("payment", "shipping", "qa")) {
      with(provider + ".url", sandbox.url()).with(provider + ".key", "sk_test_secret");
    }
    with("payment.rate", "1000").with("shipping.rate", "1000").with("qa.model", "sandbox");
  }

  static Deployment onOnePartition() {
    return new Deployment(TestKafka.ADDRESS).with("topics.partitions", "1");
  }

  static Shop operatorAt(String url) {
    return new Shop(url, "Authorization", "Bearer " + OPERATOR);
  }

  /** The sum of the series that start with the text. */
  static double metric(Shop shop, String series) {
    return shop.get("/metrics")
        .text()
        .lines()
        .filter(line -> line.startsWith(series))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  Deployment with(String key, String value) {
    settings.put(key, value);
    return this;
  }

  Kafka kafka() {
    return new Kafka(Settings.of(settings));
  }

  /** The settings as a command's options. */
  Stream<String> options() {
    return settings.entrySet().stream().flatMap(each -> Stream.of("--set", each.toString()));
  }

  /** One more instance, with an empty disk. */
  Instance start(String... services) {
    return start(Folders.next(), services);
  }

  Instance start(Path disk, String... services) {
    Server server =
        Server.start(
            Settings.of(settings).with("state.dir", disk.toString()),
            0,
            ServiceNames.named(List.of(services)));
    Instance instance = new Instance(server, disk, operatorAt("http://" + server.host().address()));
    running.add(instance);
    return instance;
  }

  void stop(Instance instance) {
    running.remove(instance);
    instance.server().close();
  }

  void stopAll() {
    running.stream()
        .map(each -> CompletableFuture.runAsync(() -> stop(each), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** What {@code roundtrip audit} makes of the whole history. */
  JsonNode audit() {
    return Json.read(execute("audit", "--json").out().getBytes(UTF_8), JsonNode.class);
  }

  /** What a command that must succeed prints. */
  String run(String... arguments) {
    Printed printed = execute(arguments);
    assertThat(printed.status()).as("%s%s", printed.out(), printed.err()).isZero();
    return printed.out();
  }

  /** Why a command that must be refused is. */
  String fail(String... arguments) {
    Printed printed = execute(arguments);
    assertThat(printed.status()).as("%s%s", printed.out(), printed.err()).isEqualTo(2);
    return printed.err();
  }

  private record Printed(int status, String out, String err) {}

  private Printed execute(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.concat(Stream.of(arguments), options()).toArray(String[]::new);
    int status = Roundtrip.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Printed(status, out.toString(), err.toString());
  }

  @Override
  public void close() {
    stopAll();
    providers.close();
  }
}
