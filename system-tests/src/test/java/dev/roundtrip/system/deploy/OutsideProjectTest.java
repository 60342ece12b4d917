package dev.roundtrip.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The released examples, unchanged, in projects of their own with the docs' Maven coordinates. A
 * copy of the checkout is installed into a private repository, so that the user's own gains no
 * build of Roundtrip.
 */
@Tag("heavy")
class OutsideProjectTest {
  private static final Pattern COORDINATES =
      Pattern.compile("<dependency>.*?</dependency>", Pattern.DOTALL);
  private static final String FRAUD_SETTINGS = "examples/fraud-check/fraud.properties";
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir static Path outside;

  @BeforeAll
  static void install() throws Exception {
    Path usual = Path.of(System.getProperty("user.home"), ".m2", "repository");
    if (Files.isDirectory(usual)) {
      linkAllBut("dev", usual, outside.resolve("repository"));
    }
    Path copy = outside.resolve("checkout");
    copySources(Packaged.PROJECT, copy);
    maven(copy, "install", "-Dquick", "-DskipTests", "-pl", ":runtime,:coalescer", "-am");
  }

  @Test
  void theFraudCheckCompilesAndStarts() throws Exception {
    Path project = compile("FraudCheck", "steps.md");

    try (EmbeddedBroker broker = EmbeddedBroker.start(Folders.next(), 0);
        RoundtripProcess step =
            RoundtripProcess.of(
                new ProcessBuilder(
                        JAVA,
                        "-cp",
                        classPathOf(project),
                        "dev.roundtrip.examples.fraud.FraudCheck",
                        "--config=" + Packaged.PROJECT.resolve(FRAUD_SETTINGS),
                        "--set=kafka.bootstrap.servers=" + broker.address(),
                        "--set=topics.partitions=1",
                        "--port=0")
                    .directory(project.toFile()))) {
      assertThat(step.awaitOutput("is ready").output()).doesNotContain("SLF4J");
    }
  }

  @Test
  void theCoalescerExampleRunsWithoutKafkaOrVertx() throws Exception {
    Path project = compile("Questions", "questions.md");

    assertThat(java(project, "Questions")).contains("Asked: How much does it hold?");
    assertThat(classPathOf(project)).doesNotContain("kafka", "vertx");
  }

  private static Path compile(String program, String page) throws Exception {
    Matcher coordinates =
        COORDINATES.matcher(Files.readString(Packaged.PROJECT.resolve("docs").resolve(page)));
    assertThat(coordinates.find()).as("Maven coordinates in " + page).isTrue();
    Path project = outside.resolve(program);
    Path sources = Files.createDirectories(project.resolve("src/main/java"));
    Files.writeString(sources.resolve(program + ".java"), released(program + ".java"));
    Files.writeString(
        project.resolve("pom.xml"),
        released("pom.xml").replace("<!-- from the docs -->", coordinates.group()));
    maven(project, "compile");
    return project;
  }

  private static String released(String file) throws IOException {
    try (InputStream text =
        OutsideProjectTest.class.getResourceAsStream("/released-programs/" + file + ".txt")) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }

  private static String classPathOf(Path project) throws IOException {
    return "target/classes"
        + File.pathSeparator
        + Files.readString(project.resolve("target/classpath"));
  }

  private static String java(Path project, String... arguments) throws Exception {
    return run(project, List.of(JAVA, "-cp", classPathOf(project)), arguments);
  }

  private static void maven(Path project, String... arguments) throws Exception {
    String repository = "-Dmaven.repo.local=" + outside.resolve("repository");
    run(project, List.of("mvn", "-B", "-q", repository), arguments);
  }

  private static String run(Path folder, List<String> program, String... arguments)
      throws Exception {
    Path log = Folders.next().resolve("output");
    Process process =
        new ProcessBuilder(Stream.concat(program.stream(), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(15, TimeUnit.MINUTES)).as("%s ends", program).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(log);
    assertThat(process.exitValue()).as(output).isZero();
    return output;
  }

  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path entry : entriesOf(from)) {
      if (!entry.endsWith(name)) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  /** A build in the checkout itself would rewrite the jars that the other tests run on. */
  private static void copySources(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path entry : entriesOf(from)) {
      if (entry.endsWith("pom.xml") || entry.endsWith("src") || entry.endsWith(".mvn")) {
        copyTree(entry, to.resolve(entry.getFileName()));
      } else if (entry.endsWith("libraries")
          || entry.endsWith("examples")
          || Files.exists(entry.resolve("pom.xml"))) {
        copySources(entry, to.resolve(entry.getFileName()));
      }
    }
  }

  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
