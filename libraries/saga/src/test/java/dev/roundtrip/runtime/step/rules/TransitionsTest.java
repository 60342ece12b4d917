package dev.roundtrip.runtime.step.rules;

import static dev.roundtrip.runtime.step.rules.Given.Input.AFTER_GAVE_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.BEFORE_DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.DONE;
import static dev.roundtrip.runtime.step.rules.Given.Input.IRREVERSIBLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.OPEN;
import static dev.roundtrip.runtime.step.rules.Given.Input.PROMPT;
import static dev.roundtrip.runtime.step.rules.Given.Input.REFUSED;
import static dev.roundtrip.runtime.step.rules.Given.Input.RETRY;
import static dev.roundtrip.runtime.step.rules.Given.Input.SETTLE;
import static dev.roundtrip.runtime.step.rules.Given.Input.SKIPPED;
import static dev.roundtrip.runtime.step.rules.Given.Input.TIME_UP;
import static dev.roundtrip.runtime.step.rules.Given.Input.UNDONE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.runtime.step.rules.Given.Input;
import dev.roundtrip.schemas.Terms.Capture;
import dev.roundtrip.schemas.Terms.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every phase against every input. A pair that is not listed keeps its phase and says nothing. */
class TransitionsTest {
  private static final String TABLE =
      """
      given       when              then        says
      PREPARING   BEFORE_GAVE_UP    CLOSED      FAILED
      PREPARING   AFTER_GAVE_UP     CLOSED      FAILED
      PREPARING   OPEN              STARTED     STARTED
      PREPARING   SKIPPED           SKIPPED     SKIPPED
      PREPARING   REFUSED           CLOSED      FAILED
      PREPARING   TIME_UP           CLOSED      FAILED
      STARTED     BEFORE_GAVE_UP    IN_DOUBT    FAILED
      STARTED     AFTER_GAVE_UP     IN_DOUBT    FAILED
      STARTED     DONE              DONE        DONE
      STARTED     IRREVERSIBLE      DONE        DONE
      STARTED     REFUSED           CLOSED      FAILED
      STARTED     UNDONE            IN_DOUBT    FAILED
      STARTED     TIME_UP           IN_DOUBT    FAILED
      DONE        BEFORE_GAVE_UP    UNDOING
      DONE        AFTER_GAVE_UP     UNDOING
      SKIPPED     BEFORE_GAVE_UP    CLOSED      FAILED
      SKIPPED     AFTER_GAVE_UP     CLOSED      FAILED
      IN_DOUBT    DONE              UNDOING     LATE_EFFECT_FOUND
      IN_DOUBT    IRREVERSIBLE      UNDOING     LATE_EFFECT_FOUND
      IN_DOUBT    UNDONE            UNDOING     LATE_EFFECT_FOUND
      IN_DOUBT    REFUSED           CLOSED      ABANDONED
      IN_DOUBT    TIME_UP           IN_DOUBT    FAILED
      WATCHING    DONE              UNDOING     LATE_EFFECT_FOUND
      WATCHING    IRREVERSIBLE      UNDOING     LATE_EFFECT_FOUND
      WATCHING    UNDONE            UNDOING     LATE_EFFECT_FOUND
      WATCHING    REFUSED           CLOSED
      UNDOING     UNDONE            UNDONE      UNDONE
      UNDOING     REFUSED           STUCK       UNDO_FAILED
      UNDOING     IRREVERSIBLE      GONE        CANCEL_REFUSED
      UNDOING     PENDING           UNDOING     UNDO_DELAYED
      UNDOING     UNKNOWN           UNDOING     UNDO_DELAYED
      UNDOING     BLOCKED           UNDOING     UNDO_DELAYED
      UNDOING     OPEN              UNDOING     UNDO_DELAYED
      UNDOING     SKIPPED           UNDOING     UNDO_DELAYED
      UNDOING     DONE              UNDOING     UNDO_DELAYED
      UNDOING     TIME_UP           UNDOING     UNDO_DELAYED
      UNDOING     AUTHORISED        UNDOING     UNDO_DELAYED
      STUCK       RETRY             RETRYING    UNDO_RETRIED
      STUCK       SETTLE            SETTLING
      RETRYING    DONE              UNDOING
      RETRYING    PENDING           UNDOING     UNDO_DELAYED
      RETRYING    UNDONE            UNDONE      UNDONE
      RETRYING    IRREVERSIBLE      GONE        CANCEL_REFUSED
      RETRYING    OPEN              STUCK       UNDO_FAILED
      RETRYING    SKIPPED           STUCK       UNDO_FAILED
      RETRYING    REFUSED           STUCK       UNDO_FAILED
      RETRYING    TIME_UP           STUCK       UNDO_FAILED
      RETRYING    AUTHORISED        STUCK       UNDO_FAILED
      SETTLING    DONE              CLOSED      UNDO_SETTLED
      SETTLING    OPEN              CLOSED      UNDO_SETTLED
      SETTLING    SKIPPED           CLOSED      UNDO_SETTLED
      SETTLING    REFUSED           CLOSED      UNDO_SETTLED
      SETTLING    PENDING           UNDOING     UNDO_DELAYED
      SETTLING    UNDONE            UNDONE      UNDONE
      SETTLING    IRREVERSIBLE      GONE        CANCEL_REFUSED
      SETTLING    TIME_UP           STUCK       UNDO_FAILED
      SETTLING    AUTHORISED        CLOSED      UNDO_SETTLED
      UNDONE      PROMPT            RECHECKING
      RECHECKING  UNDONE            UNDONE
      RECHECKING  PENDING           UNDOING     UNDO_DELAYED
      RECHECKING  DONE              STUCK       UNDO_FAILED
      RECHECKING  OPEN              STUCK       UNDO_FAILED
      RECHECKING  SKIPPED           STUCK       UNDO_FAILED
      RECHECKING  REFUSED           STUCK       UNDO_FAILED
      RECHECKING  IRREVERSIBLE      STUCK       UNDO_FAILED
      RECHECKING  AUTHORISED        STUCK       UNDO_FAILED
      GONE        BEFORE_GAVE_UP    STUCK       UNDO_FAILED
      AWAITING    PROMPT            CHECKING
      AWAITING    TIME_UP           CHECKING
      AWAITING    BEFORE_GAVE_UP    IN_DOUBT    FAILED
      AWAITING    AFTER_GAVE_UP     IN_DOUBT    FAILED
      CHECKING    OPEN              AWAITING
      CHECKING    PENDING           AWAITING
      CHECKING    SKIPPED           AWAITING
      CHECKING    DONE              DONE        DONE
      CHECKING    IRREVERSIBLE      DONE        DONE
      CHECKING    AUTHORISED        SECURED     SECURED
      CHECKING    REFUSED           CLOSED      FAILED
      CHECKING    BEFORE_GAVE_UP    IN_DOUBT    FAILED
      CHECKING    AFTER_GAVE_UP     IN_DOUBT    FAILED
      CHECKING    UNDONE            IN_DOUBT    FAILED
      CHECKING    TIME_UP           IN_DOUBT    FAILED
      SECURED     CAPTURE           CAPTURING
      SECURED     TIME_UP           CAPTURING
      SECURED     PROMPT            VERIFYING
      SECURED     BEFORE_GAVE_UP    IN_DOUBT    FAILED
      SECURED     AFTER_GAVE_UP     IN_DOUBT    FAILED
      VERIFYING   AUTHORISED        SECURED
      VERIFYING   CAPTURE           CAPTURING
      VERIFYING   TIME_UP           CAPTURING
      VERIFYING   DONE              DONE        TAKEN
      VERIFYING   IRREVERSIBLE      DONE        TAKEN
      VERIFYING   BEFORE_GAVE_UP    IN_DOUBT    FAILED
      VERIFYING   AFTER_GAVE_UP     IN_DOUBT    FAILED
      VERIFYING   REFUSED           IN_DOUBT    FAILED
      VERIFYING   OPEN              IN_DOUBT    FAILED
      VERIFYING   UNDONE            IN_DOUBT    FAILED
      CAPTURING   DONE              DONE        TAKEN
      CAPTURING   IRREVERSIBLE      DONE        TAKEN
      CAPTURING   BEFORE_GAVE_UP    IN_DOUBT    FAILED
      CAPTURING   AFTER_GAVE_UP     IN_DOUBT    FAILED
      CAPTURING   REFUSED           IN_DOUBT    FAILED
      CAPTURING   OPEN              IN_DOUBT    FAILED
      CAPTURING   UNDONE            IN_DOUBT    FAILED
      CAPTURING   TIME_UP           CAPTURING   CAPTURE_OVERDUE
      DUE         RECORD            DONE        TAKEN
      DUE         BEFORE_GAVE_UP    CLOSED      NO_LONGER_DUE
      DUE         AFTER_GAVE_UP     CLOSED      NO_LONGER_DUE
      RECORDED    BEFORE_DONE       DONE        DONE
      RECORDED    AFTER_GAVE_UP     STUCK       FAILED LATE_EFFECT_FOUND UNDO_FAILED
      RECORDED    ORDER_ENDED       STUCK       FAILED LATE_EFFECT_FOUND UNDO_FAILED
      """;

  @ParameterizedTest
  @EnumSource
  void aPhaseAnswersEachInputAsListed(Phase phase) {
    assertThat(in(phase).progress.phase()).isEqualTo(phase);
    List<String> rows = new ArrayList<>();
    for (Input input : Input.values()) {
      Given step = in(phase).when(input);
      if (step.progress.phase() != phase || !step.said.isEmpty()) {
        String says = step.said.stream().map(each -> " " + each).collect(joining());
        rows.add(phase + " " + input + " " + step.progress.phase() + says);
      }
    }
    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            TABLE
                .lines()
                .filter(row -> row.startsWith(phase + " "))
                .map(row -> row.replaceAll(" +", " "))
                .toList());
  }

  @Test
  void theDocsDrawThisTable() throws IOException {
    Map<String, List<String>> arrows = new LinkedHashMap<>();
    TABLE
        .lines()
        .skip(1)
        .map(row -> row.split(" +"))
        .filter(row -> row.length > 2 && !row[0].equals(row[2]))
        .forEach(
            row ->
                arrows
                    .computeIfAbsent(row[0] + " --> " + row[2], arrow -> new ArrayList<>())
                    .add(row[1].toLowerCase(Locale.ROOT).replace('_', ' ')));
    StringBuilder diagram =
        new StringBuilder("```mermaid\nstateDiagram-v2\n  [*] --> PREPARING: before done\n");
    arrows.forEach(
        (arrow, inputs) -> diagram.append("  " + arrow + ": " + String.join(", ", inputs) + "\n"));

    assertThat(Files.readString(docs().resolve("phases.md"))).contains(diagram + "```\n");
  }

  private static Path docs() {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(folder.resolve("docs"))) {
      folder = folder.getParent();
    }
    return folder.resolve("docs");
  }

  /** Shipping wherever it can be in the phase, and its undo here comes of a cancellation. */
  private static Given in(Phase phase) {
    return switch (phase) {
      case PREPARING -> Given.shipping(BEFORE_DONE);
      case AWAITING -> Given.payment(Mode.BUYER, Capture.DISPATCH, BEFORE_DONE, OPEN);
      case CHECKING -> in(Phase.AWAITING).and(PROMPT);
      case SECURED -> in(Phase.CHECKING).and(Input.AUTHORISED);
      case VERIFYING -> in(Phase.SECURED).and(PROMPT);
      case CAPTURING -> in(Phase.SECURED).and(Input.CAPTURE);
      case DUE -> Given.payment(Mode.ON_DELIVERY, Capture.CHECKOUT, BEFORE_DONE);
      case RECORDED -> Given.payment(Mode.PAID, Capture.CHECKOUT, Input.RECORD);
      case STARTED -> in(Phase.PREPARING).and(OPEN);
      case SKIPPED -> in(Phase.PREPARING).and(SKIPPED);
      case CLOSED -> in(Phase.STARTED).and(REFUSED);
      case DONE -> in(Phase.STARTED).and(DONE);
      case IN_DOUBT -> in(Phase.STARTED).and(TIME_UP);
      case WATCHING -> in(Phase.IN_DOUBT).after(Given.TIMING.timeout()).and(OPEN);
      case UNDOING -> in(Phase.DONE).and(AFTER_GAVE_UP);
      case UNDONE -> in(Phase.UNDOING).and(UNDONE);
      case WITHHELD -> in(Phase.DONE).withheld();
      case GONE -> in(Phase.UNDOING).and(IRREVERSIBLE);
      case STUCK -> in(Phase.UNDOING).and(REFUSED);
      case RETRYING -> in(Phase.STUCK).and(RETRY);
      case SETTLING -> in(Phase.STUCK).and(SETTLE);
      case RECHECKING -> Given.payment(BEFORE_DONE, OPEN, DONE, AFTER_GAVE_UP, UNDONE, PROMPT);
    };
  }
}
