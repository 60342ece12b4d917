package dev.roundtrip.runtime.serve;

import dev.roundtrip.base.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command-line options that give settings, as a picocli mixin. */
public final class SettingsOptions {
  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description = "Kafka's address (127.0.0.1:9092).")
  @Nullable String kafka;

  @Option(names = "--config", paramLabel = "FILE", description = "A properties file of settings.")
  @Nullable Path config;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One setting. May be repeated.")
  Map<String, String> overrides = new HashMap<>();

  public Settings settings() {
    Map<String, String> given = new HashMap<>(overrides);
    Optional.ofNullable(kafka).ifPresent(value -> given.put("kafka.bootstrap.servers", value));
    return Settings.load(config, System.getenv(), given);
  }
}
