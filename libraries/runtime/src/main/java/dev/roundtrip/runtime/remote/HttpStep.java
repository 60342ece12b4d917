package dev.roundtrip.runtime.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.step.Limits;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/**
 * A step whose work is done by a {@link StepEndpoint}. The endpoint keeps each {@link Work#key} for
 * good, so the key is all that must be committed before the effect, and there is nothing to
 * prepare.
 */
public final class HttpStep implements Step {
  private static final String HTTP = "http";

  private final StepEndpoint endpoint;

  private HttpStep(Vertx vertx, Settings settings, String prefix) {
    this.endpoint = new StepEndpoint(vertx, settings, prefix);
  }

  /**
   * The added steps that have a {@code steps.NAME.url}, whether or not the route names them now.
   */
  public static List<String> namesIn(Settings settings) {
    return settings.under("steps.").keySet().stream()
        .filter(key -> key.endsWith(".url") && settings.isSet("steps." + key))
        .map(key -> key.substring(0, key.lastIndexOf('.')))
        .toList();
  }

  /** The added step that the {@code steps.NAME.*} settings describe. */
  public static Service added(Host host, String name) {
    return StepService.added(
        host, name, new HttpStep(host.vertx(), host.settings(), "steps." + name));
  }

  /** The endpoint that takes the place of payment's or shipping's provider, if one is set. */
  static Optional<Step> standIn(
      Vertx vertx, Settings settings, String step, Set<String> otherProtocols) {
    String key = step + ".protocol";
    String usual = requireNonNull(Settings.catalogue().get(key));
    if (settings.text(key).equals(usual)) {
      return Optional.empty();
    }
    if (!settings.text(key).equals(HTTP)) {
      String named =
          Stream.concat(Stream.of(usual), otherProtocols.stream()).collect(joining(", "));
      throw settings.invalid(key, named + " or " + HTTP);
    }
    // The default is the usual provider's address, which must not get this endpoint's key.
    if (!settings.isSet(step + ".url")) {
      throw new BadInputException(
          "%s is %s, so set %s.url to your endpoint.".formatted(key, HTTP, step));
    }
    return Optional.of(new HttpStep(vertx, settings, step));
  }

  @Override
  public boolean skips(Work work, Order order) {
    return switch (work.step()) {
      case Route.PAYMENT -> order.amount() == 0;
      case Route.SHIPPING -> !order.hasGoods();
      default -> false;
    };
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    if (skips(work, order)) {
      return new Outcome.Skipped().now();
    }
    return work.step().equals(Route.PAYMENT) && work.seed() != null
        ? lookUp(work).thenApply(HttpStep::beforeCharging)
        : new Outcome.Open(Map.of()).now();
  }

  /**
   * A key that is not new belongs to an order that a restore has forgotten. The endpoint does not
   * say for how much it was, so its charge cannot be taken for this order's.
   */
  private static Outcome beforeCharging(Outcome found) {
    if (found instanceof Outcome.Undone) {
      return new Outcome.Refused(Failure.REFUSED, "undone_at_provider");
    }
    return found.stands() || found instanceof Outcome.Pending
        ? new Outcome.Refused(Failure.REFUSED, Failure.DONE_BEFORE)
        : found;
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    return Trouble.asOutcome(
        endpoint.execute(work, order).thenApply(report -> outcome(work, report)));
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    return Trouble.asOutcome(endpoint.lookUp(work).thenApply(report -> outcome(work, report)));
  }

  /** One call bars the effect, or begins to undo it if it has happened. */
  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return Trouble.asOutcome(
        endpoint
            .undo(work)
            .thenApply(
                report ->
                    report.state() == KeyState.UNDOING
                        ? new Outcome.Done(report.references())
                        : outcome(work, report)));
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return Trouble.asOutcome(
        endpoint
            .undo(work)
            .thenApply(
                report ->
                    switch (report.state()) {
                      case DONE ->
                          new Outcome.Refused(
                              Failure.REFUSED, requireNonNullElse(report.code(), "undo_failed"));
                      // It once reported an effect. If it has lost that, nothing has been undone.
                      case NONE, REFUSED -> new Outcome.Refused(Failure.REFUSED, "key_forgotten");
                      case PENDING, UNDOING, UNDONE, IRREVERSIBLE -> outcome(work, report);
                    }));
  }

  private static Outcome outcome(Work work, Report report) {
    return switch (report.state()) {
      case NONE -> new Outcome.Open(Map.of());
      case PENDING, UNDOING -> new Outcome.Pending(report.references());
      case DONE -> new Outcome.Done(report.references());
      case REFUSED ->
          new Outcome.Refused(
              work.step().equals(Route.PAYMENT) ? Failure.DECLINED : Failure.REFUSED,
              report.code());
      case UNDONE -> new Outcome.Undone(report.references());
      case IRREVERSIBLE -> new Outcome.Irreversible(report.references());
    };
  }

  @Override
  public Limits limits() {
    return endpoint.limits();
  }
}
