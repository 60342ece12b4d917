package dev.roundtrip.console.overview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.OrderHistory;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.questions.Usage;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.console.orders.OrderLinks;
import dev.roundtrip.console.questions.FallbackNotice;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.schemas.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the overview's figures into sentences on what is wrong, causes before consequences. */
public final class Diagnosis {
  /** Shorter than a call's timeout, so that a hang shows before the step itself can tell. */
  private static final Duration SLOW = Duration.ofSeconds(5);

  private static final Duration RECENT = Duration.ofMinutes(5);
  private static final int FEWEST_FAILURES = 10;

  /** Something wrong, what follows from it, and the page to go to, if any. */
  public record Alert(Tone tone, String headline, String meaning, @Nullable String link) {}

  private final OverviewPage page;
  private final Words words;
  private final Instant now;
  private final List<Alert> alerts = new ArrayList<>();

  Diagnosis(OverviewPage page, Words words, Instant now) {
    this.page = page;
    this.words = words;
    this.now = now;
  }

  List<Alert> alerts() {
    servicesDown();
    page.steps()
        .forEach((step, health) -> health.value().ifPresent(known -> provider(step, known)));
    if (page.stock().ok()) {
      slow(Route.INVENTORY);
    }
    page.backlogs().stream().filter(Backlog::late).forEach(this::backlog);
    page.history().value().ifPresent(this::failures);
    page.orders().value().ifPresent(this::money);
    questions();
    return alerts;
  }

  static Optional<OrderOverview.Waiting> slowWait(OverviewPage page, String step, Instant now) {
    return page.orders().value().stream()
        .flatMap(glance -> glance.waiting().stream())
        .filter(
            wait ->
                wait.step().equals(step)
                    && wait.standing() == StepStanding.WORKING
                    && wait.since().plus(SLOW).isBefore(now))
        .findFirst();
  }

  private void servicesDown() {
    List<Fetch<?>> panels = new ArrayList<>(page.lag().stream().toList());
    panels.addAll(List.of(page.orders(), page.stock()));
    panels.addAll(page.steps().values());
    panels.add(page.answers());
    Set<String> named = new HashSet<>();
    panels.stream()
        .flatMap(panel -> panel.failure().stream())
        .filter(failure -> named.add(failure.service()))
        .forEach(
            failure ->
                add(
                    Tone.BAD,
                    Notice.down(words, failure).text(),
                    words.about(failure.service(), "alert.down"),
                    null));
  }

  private void provider(String step, StepStatus health) {
    String trouble = health.trouble();
    if (trouble != null) {
      add(
          Tone.BAD,
          words.say("alert.trouble", words.about(step, "provider")),
          words.say(
              "alert.trouble.meaning",
              words.time(requireNonNullElse(health.troubleSince(), now)),
              words.code(trouble),
              words.count(page.heldUpBy(step, health), "orders")),
          OrderLinks.heldUpBy(step));
    }
    if (health.forgotten() > 0) {
      add(
          Tone.BAD,
          words.say("alert.forgotten", words.about(step, "provider"), health.forgotten()),
          words.say("alert.forgotten.meaning", step),
          null);
    }
    if (health.paused()) {
      add(
          Tone.WARN,
          words.say("alert.paused", words.name("step", step), health.pausedBy()),
          words.say("alert.paused.meaning"),
          null);
    } else if (trouble == null) {
      slow(step);
    }
  }

  private void slow(String step) {
    slowWait(page, step, now)
        .ifPresent(
            wait ->
                add(
                    Tone.WARN,
                    words.say("alert.slow", words.name("step", step)),
                    words.say(
                        "alert.slow.meaning",
                        words.count(wait.orders(), "orders"),
                        words.since(wait.since())),
                    OrderLinks.of(wait)));
  }

  private void backlog(Backlog backlog) {
    add(
        Tone.WARN,
        words.say("alert.lag", words.about(backlog.service(), "service")),
        words.say("alert.lag.meaning", words.since(requireNonNull(backlog.since()))),
        null);
  }

  private void failures(OrderHistory history) {
    // The history counts whole minutes.
    Instant since = now.minus(RECENT).truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
    long failed = history.reached(OrderStatus.FAILED, since, now) - history.notPaid(since, now);
    long completed = history.reached(OrderStatus.COMPLETED, since, now);
    if (failed >= FEWEST_FAILURES && failed > completed) {
      add(
          Tone.BAD,
          words.say("alert.failing"),
          words.say("alert.failing.meaning", RECENT.toMinutes(), failed, completed),
          OrderLinks.failedSince(since));
    }
  }

  private void money(OrderOverview glance) {
    if (glance.needsAttention() > 0) {
      add(
          Tone.WARN,
          words.say("alert.attention", words.count(glance.needsAttention(), "orders")),
          words.say("alert.attention.meaning"),
          Section.ATTENTION.path());
    }
    if (!page.inDoubt().isEmpty()) {
      add(
          Tone.WARN,
          words.say("alert.doubt", words.money(page.inDoubt())),
          words.say("alert.doubt.meaning"),
          OrderLinks.IN_DOUBT);
    }
  }

  private void questions() {
    if (page.modelFailing()) {
      Usage recent = page.answers().get();
      add(
          Tone.WARN,
          words.say("alert.model"),
          words.say("alert.model.meaning", recent.errors(), recent.questions()),
          null);
    }
    page.allowance()
        .value()
        .flatMap(FallbackNotice::cause)
        .ifPresent(
            cause ->
                add(
                    Tone.WARN,
                    words.say("alert." + cause),
                    words.say("alert." + cause + ".meaning"),
                    Section.COST.path()));
  }

  private void add(Tone tone, String headline, String meaning, @Nullable String link) {
    alerts.add(new Alert(tone, headline, meaning, link));
  }
}
