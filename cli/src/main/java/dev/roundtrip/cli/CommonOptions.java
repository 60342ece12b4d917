package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.runtime.Json;
import dev.roundtrip.runtime.Settings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command takes, as a picocli mixin. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class CommonOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Roundtrip's address (http://127.0.0.1:8080).")
  @Nullable String url;

  @Option(names = "--token", paramLabel = "TOKEN", description = "Your bearer token.")
  @Nullable String token;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description = "Kafka's address (127.0.0.1:9092).")
  @Nullable String kafka;

  @Option(names = "--config", paramLabel = "FILE", description = "A properties file of settings.")
  @Nullable Path config;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One setting. May be repeated.")
  Map<String, String> overrides = new HashMap<>();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  public Settings settings() {
    Map<String, String> given = new HashMap<>(overrides);
    Optional.ofNullable(url).ifPresent(value -> given.put("url", value));
    Optional.ofNullable(token).ifPresent(value -> given.put("token", value));
    Optional.ofNullable(kafka).ifPresent(value -> given.put("kafka.bootstrap.servers", value));
    return Settings.load(config, System.getenv(), given);
  }

  public boolean json() {
    return json;
  }

  /** For results. */
  public PrintWriter out() {
    return command.commandLine().getOut();
  }

  /** For progress and warnings. */
  public PrintWriter err() {
    return command.commandLine().getErr();
  }

  /** Prints a result as one line of JSON. */
  public void printJson(Object result) {
    out().println(Terminal.safe(new String(Json.bytes(result), UTF_8)));
  }
}
