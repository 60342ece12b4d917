package dev.roundtrip.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagedArchiveTest {
  @Test
  void unpackedElsewhereItRunsTheDemo() throws IOException {
    Packaged.assumeBuilt();
    Path link =
        Files.createSymbolicLink(
            Folders.next().resolve("roundtrip"), Packaged.archive().resolve("bin/roundtrip"));

    assertThat(Packaged.output(demo(link))).containsIgnoringCase("balance");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order-service",
        "inventory-service",
        "payment-service",
        "shipping-service",
        "qa-service",
        "console"
      })
  void aServiceHoldsNoOtherServiceAndNoBroker(String module) {
    Packaged.assumeBuilt();

    assertThat(Packaged.PROJECT.resolve(module + "/target/service/lib").toFile().list())
        .filteredOn(
            jar -> jar.matches("(.*-service|console|sandbox|cli|broker|kafka_2|junit)[-.].*"))
        .singleElement()
        .asString()
        .startsWith(module);
  }

  @Test
  @Tag("heavy")
  void aFreshCloneInAPathWithASpaceRunsTheDemo() throws Exception {
    Path clone = Folders.next().resolve("my shop");
    Packaged.output(
        new ProcessBuilder("git", "clone", "-q", Packaged.PROJECT.toString(), clone.toString()));

    assertThat(
            demo(clone.resolve("roundtrip"))
                .redirectErrorStream(true)
                .redirectOutput(clone.resolve("output").toFile())
                .start()
                .waitFor())
        .isZero();
    assertThat(clone.resolve("output")).content().containsIgnoringCase("balance");
  }

  private static ProcessBuilder demo(Path launcher) {
    return new ProcessBuilder(launcher.toString(), "demo").directory(Folders.next().toFile());
  }
}
