package dev.roundtrip.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.cli.Roundtrip;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** The {@code roundtrip} command as a real process, which a test can kill. */
public final class RoundtripProcess implements AutoCloseable {
  private static final String OUR_CLASS_PATH = System.getProperty("java.class.path");

  private final Process process;
  private final Path output;

  private RoundtripProcess(Process process, Path output) {
    this.process = process;
    this.output = output;
  }

  public static RoundtripProcess start(Object... arguments) {
    // The locale in which careless changes of letter case show.
    return java("tr", OUR_CLASS_PATH, Roundtrip.class.getName(), arguments);
  }

  /** Any main class on the tests' class path. */
  public static RoundtripProcess program(String mainClass, Object... arguments) {
    return java("en", OUR_CLASS_PATH, mainClass, arguments);
  }

  /** The command of another release, from a checkout in which {@code mvn package} has run. */
  public static RoundtripProcess ofRelease(Path checkout, Object... arguments) throws IOException {
    Path target = checkout.toAbsolutePath().resolve("cli/target");
    String classPath =
        target.resolve("cli.jar")
            + File.pathSeparator
            + Files.readString(target.resolve("classpath")).strip();
    return java("en", classPath, Roundtrip.class.getName(), arguments);
  }

  /** With more variables in its environment. */
  public static RoundtripProcess startWith(Map<String, String> environment, Object... arguments) {
    ProcessBuilder program = command("en", OUR_CLASS_PATH, Roundtrip.class.getName(), arguments);
    program.environment().putAll(environment);
    return of(program);
  }

  private static RoundtripProcess java(
      String language, String classPath, String mainClass, Object[] arguments) {
    return of(command(language, classPath, mainClass, arguments));
  }

  private static ProcessBuilder command(
      String language, String classPath, String mainClass, Object[] arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx700m",
                "-Duser.language=" + language,
                "-cp",
                classPath,
                mainClass));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command);
  }

  /** Any program, such as a packaged service. */
  public static RoundtripProcess of(ProcessBuilder program) {
    Path output = Folders.next().resolve("output");
    try {
      return new RoundtripProcess(
          program.redirectErrorStream(true).redirectOutput(output.toFile()).start(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the process has printed the text. */
  public RoundtripProcess awaitOutput(String text) {
    try {
      Shop.eventually().until(() -> output().contains(text) || !process.isAlive());
    } catch (ConditionTimeoutException e) {
      close();
    }
    assertThat(output()).contains(text);
    return this;
  }

  /** Standard output and standard error so far. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  /** Waits for the process to end, and returns its exit status. */
  public int exitStatus() {
    Shop.eventually().until(() -> !process.isAlive());
    return process.exitValue();
  }

  /** SIGTERM. */
  public int stop() {
    process.destroy();
    return exitStatus();
  }

  /** SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
