package dev.roundtrip.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.roundtrip.cli.Roundtrip;
import dev.roundtrip.logs.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class FullDiskTest {
  /** In a mount namespace of its own, so that the small disk goes with the process. */
  private static final String ON_A_SMALL_DISK =
      "mount -t tmpfs -o size=64m tmpfs \"$0\" && exec \"$@\"";

  @Tag("heavy")
  @Test
  void devSaysSoInOneLine() throws Exception {
    Path disk = Folders.next();
    assumeTrue(mayMount(disk), "this user may not mount a tmpfs");
    try (var dev =
        RoundtripProcess.of(
            onASmallDisk(
                disk,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Roundtrip.class.getName(),
                "dev",
                "--empty",
                "--port=0",
                "--kafka-port=0",
                "--data=" + disk))) {
      String url =
          dev.awaitOutput("is ready at").output().replaceAll("(?s).*ready at (\\S+),.*", "$1");

      Path filler = Path.of("/proc/" + dev.pid() + "/root" + disk.toAbsolutePath(), "filler");
      new ProcessBuilder("dd", "if=/dev/zero", "of=" + filler, "bs=1M", "count=65")
          .start()
          .waitFor();
      Shop shop = new Shop(url);
      Shop.eventually()
          .ignoreExceptions()
          .until(
              () -> {
                if (ProcessHandle.of(dev.pid()).isEmpty()) {
                  return true;
                }
                shop.setStock("SKU-" + System.nanoTime(), 1);
                return false;
              });

      assertThat(dev.exitStatus()).isEqualTo(1);
      assertThat(dev.output().lines().filter(line -> line.contains("Roundtrip stops")))
          .singleElement()
          .asString()
          .contains(disk + " is full");
    }
  }

  @Test
  void theLogRotatesWithinItsBound() throws IOException {
    Path folder = Files.createDirectory(Folders.next().resolve("shop (100%)"));
    try (var chatter = RoundtripProcess.program(Chatter.class.getName(), folder.resolve("log"))) {
      assertThat(chatter.exitStatus()).as(chatter.output()).isZero();
    }
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(file -> file.toFile().length()))
          .hasSize(3)
          .allMatch(size -> size < 11 << 20);
    }
  }

  /** Logs 50 MB. */
  static final class Chatter {
    public static void main(String[] arguments) {
      Logs.keepIn(Path.of(arguments[0]));
      for (int line = 0; line < 5000; line++) {
        LoggerFactory.getLogger("library").warn("x".repeat(10_000));
      }
    }

    private Chatter() {}
  }

  private static boolean mayMount(Path disk) throws InterruptedException {
    try {
      return onASmallDisk(disk, "true").start().waitFor() == 0;
    } catch (IOException noUnshare) {
      return false;
    }
  }

  private static ProcessBuilder onASmallDisk(Path disk, String... command) {
    return new ProcessBuilder(
        Stream.concat(
                Stream.of("unshare", "--mount", "sh", "-c", ON_A_SMALL_DISK, disk.toString()),
                Stream.of(command))
            .toList());
  }
}
