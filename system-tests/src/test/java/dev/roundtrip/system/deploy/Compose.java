package dev.roundtrip.system.deploy;

import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;

/**
 * Runs docker-compose.yml without Docker: each container's own command and environment as a plain
 * process. Only host names, ports and the volumes' folders are changed.
 */
final class Compose implements AutoCloseable {
  private static final Pattern PORT =
      Pattern.compile("^(?=[0-9]{4}$)([0-9]{4})|[a-z0-9.-]+:([0-9]{4,5})\\b");

  final Properties secrets = new Properties();
  final JsonNode services;
  final Map<String, RoundtripProcess> running = new LinkedHashMap<>();
  private final Map<String, Integer> ports = new HashMap<>();
  private EmbeddedBroker broker;

  Compose() throws IOException {
    Path folder = Folders.next();
    Packaged.output(
        new ProcessBuilder(Packaged.PROJECT.resolve("deploy/make-env").toString())
            .directory(folder.toFile()));
    try (Reader in = Files.newBufferedReader(folder.resolve(".env"))) {
      secrets.load(in);
    }
    List<String> config = new ArrayList<>(compose());
    config.addAll(List.of("--env-file", folder.resolve(".env").toString(), "config"));
    Object model =
        new Yaml()
            .load(Packaged.output(new ProcessBuilder(config).directory(Packaged.PROJECT.toFile())));
    services = Json.MAPPER.valueToTree(model).get("services");
  }

  private static List<String> compose() {
    for (String command : List.of("docker compose", "docker-compose")) {
      if (RoundtripProcess.of(new ProcessBuilder("sh", "-c", command + " version")).exitStatus()
          == 0) {
        return List.of(command.split(" "));
      }
    }
    return abort("Docker Compose is not installed. No engine is needed.");
  }

  /** Starts Kafka and every service that is built here. */
  void up() throws IOException {
    Map<String, String> kafka = environment("kafka");
    broker =
        EmbeddedBroker.start(
            Folders.next(),
            0,
            config -> {
              Object folder = config.get("log.dirs");
              config.clear();
              kafka.forEach(
                  (name, value) ->
                      config.put(
                          name.substring("KAFKA_".length())
                              .toLowerCase(Locale.ROOT)
                              .replace('_', '.'),
                          value));
              config.put("log.dirs", folder);
            });
    for (var service : services.properties()) {
      if (service.getValue().has("build")) {
        running.put(service.getKey(), RoundtripProcess.of(container(service.getKey())));
      }
    }
  }

  ProcessBuilder container(String name) throws IOException {
    Path data = Folders.next();
    String entrypoint = name.equals("sandbox") ? "bin/roundtrip" : "bin/start";
    List<String> command = new ArrayList<>(List.of(image(name).resolve(entrypoint).toString()));
    services
        .at("/" + name + "/command")
        .forEach(word -> command.add(here(word.asText()).replace("/data", data.toString())));
    ProcessBuilder container = new ProcessBuilder(command).directory(data.toFile());
    container.environment().putAll(environment(name));
    container.environment().put("ROUNDTRIP_STATE_DIR", data.toString());
    container.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return container;
  }

  /** Runs the service's own health check. */
  boolean healthy(String name) throws IOException {
    JsonNode check = services.at("/" + name + "/healthcheck/test");
    String program = check.get(1).asText().replace("/app", image(name).toString());
    return RoundtripProcess.of(new ProcessBuilder(program, here(check.get(2).asText())))
            .exitStatus()
        == 0;
  }

  String url(String name) {
    JsonNode command = services.at("/" + name + "/command");
    return "http://127.0.0.1:" + here(command.get(command.size() - 1).asText());
  }

  private Path image(String name) throws IOException {
    JsonNode module = services.at("/" + name + "/build/args/MODULE");
    return module.isMissingNode()
        ? Packaged.archive()
        : Packaged.PROJECT.resolve(module.asText() + "/target/service");
  }

  private Map<String, String> environment(String name) {
    return services.at("/" + name + "/environment").properties().stream()
        .collect(
            Collectors.toMap(Map.Entry::getKey, each -> here(each.getValue().asText(), false)));
  }

  private String here(String word) {
    return here(word, true);
  }

  private String here(String text, boolean barePorts) {
    return PORT.matcher(text)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? "127.0.0.1:" + port(found.group(2))
                    : barePorts ? port(found.group(1)) : found.group());
  }

  private String port(String inside) {
    return ports.computeIfAbsent(inside, first -> EmbeddedBroker.freePort(0)).toString();
  }

  @Override
  public void close() {
    running.values().forEach(RoundtripProcess::close);
    Optional.ofNullable(broker).ifPresent(EmbeddedBroker::close);
  }
}
