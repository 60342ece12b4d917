package dev.roundtrip.system.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Json;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.system.Shop;
import dev.roundtrip.system.steps.ShopsEndpoint.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsCheckTest {
  @Test
  void aSoundEndpointKeepsEveryPromise() throws IOException {
    Printed check = check(Flaw.NONE, "--key", ShopsEndpoint.KEY);

    assertThat(check.text().lines()).hasSize(7).allMatch(line -> line.startsWith("kept"));
    assertThat(check.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "ACTS_ON_EVERY_REPEAT, A repeated execute acts once",
    "UNDOES_ON_EVERY_REPEAT, A repeated undo acts once",
    "FORGETS_AN_EARLY_UNDO, An undo before the action bars it",
    "LOOKS_UP_NOTHING, A lost answer can be recovered",
    "TAKES_ANY_KEY, A wrong key is turned away",
    "ANSWERS_IN_PROSE, Codes and references are short ids"
  })
  void aFlawIsNamedByThePromiseThatItBreaks(Flaw flaw, String promise) throws IOException {
    Printed check = check(flaw, "--key", ShopsEndpoint.KEY);

    assertThat(check.text()).containsPattern("broken +" + promise);
    assertThat(check.status()).isEqualTo(ExitStatus.FAULT_FOUND);
  }

  @Test
  void anEndpointThatRefusesTheTrialOrderProvesNothing(@TempDir Path folder) throws IOException {
    Path order =
        Files.write(
            folder.resolve("order.json"), Json.bytes(Shop.order("any", "MUG", 1).put("amount", 1)));

    Printed check = check(Flaw.NONE, "--key", ShopsEndpoint.KEY, "--order", order.toString());

    assertThat(check.text()).contains("The trial order is refused").doesNotContain("broken");
    assertThat(check.status()).isEqualTo(ExitStatus.UNPROVED);
  }

  @Test
  void theWrongKeyIsTheUsersMistake() throws IOException {
    Printed check = check(Flaw.NONE, "--key", "mistyped");

    assertThat(check.text()).contains("turns this key away");
    assertThat(check.status()).isEqualTo(ExitStatus.BAD_INPUT);
  }

  private static Printed check(Flaw flaw, String... options) throws IOException {
    try (ShopsEndpoint endpoint = new ShopsEndpoint(flaw)) {
      return Printed.by(
          Stream.concat(Stream.of("steps", "check", endpoint.url()), Stream.of(options))
              .toArray(String[]::new));
    }
  }
}
