package dev.roundtrip.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What {@code mvn package} has made. */
final class Packaged {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
  private static Path unpacked;

  private Packaged() {}

  /** Skips the test in a build that packages nothing, such as {@code mvn test}. */
  static void assumeBuilt() {
    boolean jars = Roundtrip.class.getResource("Roundtrip.class").getProtocol().equals("jar");
    assumeTrue(jars && Boolean.getBoolean("dist"), "This needs mvn verify");
  }

  /** The archive's folder, unpacked under a name with a space in it. */
  static synchronized Path archive() throws IOException {
    if (unpacked == null) {
      Path folder = Files.createDirectory(Folders.next().resolve("some where"));
      Path archive = find(PROJECT.resolve("cli/target"), ".tar.gz");
      output(
          new ProcessBuilder("tar", "-xzf", archive.toString(), "--strip-components=1")
              .directory(folder.toFile()));
      unpacked = folder;
    }
    return unpacked;
  }

  private static Path find(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(ending)).findFirst().orElseThrow();
    }
  }

  /** Runs a program that must succeed. */
  static String output(ProcessBuilder program) {
    try (RoundtripProcess process = RoundtripProcess.of(program)) {
      assertThat(process.exitStatus()).as(process::output).isZero();
      return process.output();
    }
  }
}
