package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.cli.server.ServiceNames;
import dev.roundtrip.runtime.serve.Server;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.Shop;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A broker that takes only TLS and a password, and that starts after the services. */
class SecureKafkaTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";

  @Test
  void servicesWaitForKafkaAndThenSignIn() throws Exception {
    Path keys = keyStore();
    int kafkaPort = EmbeddedBroker.freePort(0);
    int port = EmbeddedBroker.freePort(0);
    Deployment deployment =
        new Deployment("127.0.0.1:" + kafkaPort)
            .with("topics.partitions", "1")
            .with("state.dir", Folders.next().toString())
            .with("kafka.security.protocol", "SASL_SSL")
            .with("kafka.sasl.mechanism", "PLAIN")
            .with("kafka.sasl.jaas.config", LOGIN + "username=\"shop\" password=\"open-sesame\";")
            .with("kafka.ssl.truststore.location", keys.toString())
            .with("kafka.ssl.truststore.password", "store-secret");
    Settings settings = Settings.of(deployment.settings);
    var starting =
        CompletableFuture.supplyAsync(
            () ->
                Server.start(
                    settings, port, ServiceNames.named(List.of(Deployment.ORDER_SERVICES))));
    Shop shop = Deployment.operatorAt("http://127.0.0.1:" + port);
    eventually().ignoreExceptions().until(() -> shop.get("/health/live").status() == 200);
    assertThat(shop.get("/health/ready").status()).isEqualTo(503);

    try (EmbeddedBroker broker =
            EmbeddedBroker.start(Folders.next(), 0, config -> secure(config, kafkaPort, keys));
        deployment;
        Server server = starting.join()) {
      server.host().ready().join();
      shop.setStock("MUG", 1);
      assertThat(shop.place(order("ORD-1", "MUG", 1)).get("status").asText())
          .isEqualTo("COMPLETED");
      assertThat(deployment.audit().get("verdict").asText()).isEqualTo("balanced");

      for (String login :
          List.of("username=\"shop\" password=\"not-sesame\";", "password=open sesame;")) {
        deployment.with("kafka.sasl.jaas.config", LOGIN + login);
        assertThatThrownBy(() -> deployment.start("order"))
            .isInstanceOf(BadInputException.class)
            .hasMessageMatching(".*(Authentication failed|malformed).*")
            .hasMessageNotContaining("sesame");
      }
    }
  }

  private static void secure(Properties broker, int port, Path keys) {
    broker.put("listeners", broker.get("listeners") + ",SASL_SSL://127.0.0.1:" + port);
    broker.put(
        "listener.security.protocol.map",
        "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL");
    broker.put("sasl.enabled.mechanisms", "PLAIN");
    broker.put(
        "listener.name.sasl_ssl.plain.sasl.jaas.config", LOGIN + "user_shop=\"open-sesame\";");
    broker.put("ssl.keystore.location", keys.toString());
    broker.put("ssl.keystore.password", "store-secret");
  }

  private static Path keyStore() throws Exception {
    Path keys = Folders.next().resolve("broker.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process made =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "store-secret",
                "-keystore",
                keys.toString())
            .start();
    assertThat(made.waitFor()).isZero();
    return keys;
  }
}
