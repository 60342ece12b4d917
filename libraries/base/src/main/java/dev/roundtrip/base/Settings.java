package dev.roundtrip.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force. Later sources win: the defaults, a file, the environment, {@code --set}.
 * {@code defaults.properties} lists every key, so that one file can serve every service and a
 * misspelt key is still an error.
 */
public final class Settings {
  private static final String ENVIRONMENT_PREFIX = "ROUNDTRIP_";
  private static final Map<String, String> DEFAULTS = defaults();

  /** What Kubernetes puts in the environment for a Service, whose name may start with ours. */
  private static final Pattern SERVICE_LINK =
      Pattern.compile(
          String.join(
              "|",
              "\\w+_SERVICE_HOST=.*",
              "\\w+_SERVICE_PORT(_\\w+)?=\\d+",
              "\\w+_PORT=(tcp|udp|sctp)://.*",
              "\\w+_PORT_\\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?=.*"));

  private final Map<String, String> given;

  private Settings(Map<String, String> given) {
    given.keySet().forEach(Settings::defaultOf);
    this.given = Map.copyOf(given);
  }

  public static Settings of(Map<String, String> values) {
    return new Settings(values);
  }

  public static Settings load(
      @Nullable Path file, Map<String, String> environment, Map<String, String> overrides) {
    Map<String, String> values = new HashMap<>(file == null ? Map.of() : read(file));
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(ENVIRONMENT_PREFIX)
              && !SERVICE_LINK.matcher(name + "=" + value).matches()) {
            values.put(keyOf(name), value);
          }
        });
    values.putAll(overrides);
    return new Settings(values);
  }

  /** Every key, with its default. */
  public static Map<String, String> catalogue() {
    return DEFAULTS;
  }

  public Settings with(String key, String value) {
    Map<String, String> values = new HashMap<>(given);
    values.put(key, value);
    return new Settings(values);
  }

  public Settings without(String key) {
    Map<String, String> values = new HashMap<>(given);
    values.remove(key);
    return new Settings(values);
  }

  /** These settings, with another default for one key. */
  public Settings orElse(String key, String value) {
    return isSet(key) ? this : with(key, value);
  }

  /** Whether the user gave the key a value. */
  public boolean isSet(String key) {
    return !given.getOrDefault(key, "").isBlank();
  }

  public Optional<String> optional(String key) {
    return Optional.of(given.getOrDefault(key, defaultOf(key)).strip())
        .filter(value -> !value.isEmpty());
  }

  public String text(String key) {
    return optional(key)
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is not set. Give --set %s=VALUE, or %s in the environment."
                        .formatted(key, key, environmentName(key))));
  }

  /** The items of a comma-separated value. */
  public List<String> list(String key) {
    return optional(key).stream()
        .flatMap(value -> Arrays.stream(value.split(",")))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public Duration duration(String key) {
    return Durations.parse(text(key))
        .filter(duration -> !duration.isZero())
        .orElseThrow(() -> invalid(key, "a duration such as 500ms, 30s, 15m or 2h"));
  }

  /** A whole number of 1 or more. */
  public int count(String key) {
    if (!text(key).matches("[1-9][0-9]{0,8}")) {
      throw invalid(key, "a whole number of 1 or more");
    }
    return Integer.parseInt(text(key));
  }

  public boolean flag(String key) {
    if (!text(key).matches("true|false")) {
      throw invalid(key, "true or false");
    }
    return text(key).equals("true");
  }

  public URI url(String key) {
    if (!text(key).matches("https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
      throw new BadInputException(key + " is not an address such as https://example.com/path.");
    }
    return URI.create(text(key).replaceAll("/+$", ""));
  }

  /** What the user gave under a prefix, with the prefix taken off. */
  public Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value.strip());
          }
        });
    return found;
  }

  /** The error for a value that cannot be used. It quotes the value, so it is not for secrets. */
  public BadInputException invalid(String key, String expected) {
    return new BadInputException("%s is \"%s\". Use %s.".formatted(key, text(key), expected));
  }

  private static String defaultOf(String key) {
    String exact = DEFAULTS.get(key);
    if (exact != null) {
      return exact;
    }
    return DEFAULTS.entrySet().stream()
        .filter(known -> key.matches(Pattern.quote(known.getKey()).replace("*", "\\E.+\\Q")))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "There is no setting named " + key + ". See docs/configuration.md."));
  }

  private static String keyOf(String environmentName) {
    return DEFAULTS.keySet().stream()
        .filter(key -> environmentName(key).equals(environmentName))
        .findFirst()
        .orElse(
            environmentName
                .substring(ENVIRONMENT_PREFIX.length())
                .toLowerCase(Locale.ROOT)
                .replace("__", "-")
                .replace('_', '.'));
  }

  private static String environmentName(String key) {
    return ENVIRONMENT_PREFIX + key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }

  private static Map<String, String> defaults() {
    try (Reader in =
        new InputStreamReader(
            requireNonNull(Settings.class.getResourceAsStream("defaults.properties")), UTF_8)) {
      return parse(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> read(Path file) {
    try (Reader in = Files.newBufferedReader(file)) {
      return parse(in);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "%s cannot be read as a UTF-8 properties file (%s)."
              .formatted(file, e.getClass().getSimpleName()));
    }
  }

  private static Map<String, String> parse(Reader in) throws IOException {
    Properties properties = new Properties();
    properties.load(in);
    Map<String, String> values = new TreeMap<>();
    properties.forEach((key, value) -> values.put((String) key, (String) value));
    return Collections.unmodifiableMap(values);
  }
}
