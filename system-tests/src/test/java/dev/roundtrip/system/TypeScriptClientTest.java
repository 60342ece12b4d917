package dev.roundtrip.system;

import static dev.roundtrip.system.SharedDev.SHOP;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The OpenAPI document is good enough to generate a client from. */
class TypeScriptClientTest {
  private static final Path PACKAGES = Path.of("../target/node/node_modules").toAbsolutePath();

  @TempDir Path project;

  @Test
  void aGeneratedClientTypeChecksAShopsProgram() throws Exception {
    assumeTrue(
        Files.exists(PACKAGES.resolve("openapi-typescript"))
            || Boolean.getBoolean("browser.required"),
        "openapi-typescript is not installed. .ci/run installs it");
    Files.createSymbolicLink(project.resolve("node_modules"), PACKAGES);
    try (InputStream program = getClass().getResourceAsStream("/typescript/shop.ts")) {
      Files.copy(program, project.resolve("shop.ts"));
    }
    Files.writeString(project.resolve("openapi.json"), SHOP.get("/openapi.json").ok().toString());

    run("openapi-typescript", "openapi.json", "--output", "roundtrip.d.ts");
    run(
        "tsc",
        "--strict",
        "--noEmit",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        "preserve",
        "shop.ts");
  }

  private void run(String tool, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(PACKAGES.resolve(".bin/" + tool).toString()));
    command.addAll(List.of(arguments));
    Path output = project.resolve(tool + ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, MINUTES)).as(tool + " ends").isTrue();
      assertThat(process.exitValue()).as(Files.readString(output)).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
