package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.serve.SettingsOptions;
import java.io.PrintWriter;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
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

  @Mixin SettingsOptions options = new SettingsOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  public Settings settings() {
    Settings settings = options.settings();
    settings = url == null ? settings : settings.with("url", url);
    return token == null ? settings : settings.with("token", token);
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
    out().println(jsonOf(result));
  }

  /** Prints {@code {"NAME":[...]}} as one line, item by item, so that no list is too long. */
  public void printJsonList(String name, Stream<?> items) {
    PrintWriter out = out();
    AtomicReference<String> separator = new AtomicReference<>("");
    out.append('{').append(jsonOf(name)).append(":[");
    items.forEachOrdered(item -> out.append(separator.getAndSet(",")).append(jsonOf(item)));
    out.println("]}");
  }

  /** One line of JSON that is safe for a terminal. */
  public static String jsonOf(Object value) {
    return Terminal.safe(new String(Json.bytes(value), UTF_8));
  }
}
