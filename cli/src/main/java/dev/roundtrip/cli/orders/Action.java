package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.Words;
import dev.roundtrip.importer.ConcurrentCalls;
import dev.roundtrip.schemas.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request, made of each of some orders. An order's refusal does not stop the others. */
final class Action {
  private static final Duration WAIT = Duration.ofSeconds(15);
  private static final Set<Integer> ABOUT_ONE_ORDER = Set.of(404, 409);

  private record Refusal(String orderId, String reason) {}

  private record Result(List<OrderView> orders, List<Refusal> refused, List<Refusal> unfinished) {}

  /** {@code busy} means "not yet", as for a dispatch while its payment is being captured. */
  private record ActionResult(@Nullable OrderView order, String refusal, boolean busy) {}

  private final CommonOptions common;
  private final Client orders;
  private final String verb;
  private ToIntFunction<OrderView> verdict =
      order -> order.needsAttention() ? ExitStatus.FAULT_FOUND : ExitStatus.FINE;
  private Consumer<Stream<OrderView>> printer;

  Action(CommonOptions common, String verb) {
    this.common = common;
    this.orders = Client.of(common.settings(), Route.ORDER);
    this.verb = verb;
    this.printer = answers -> ListOrdersCommand.print(common.out(), answers);
  }

  /** Sets the exit status that an accepted order gives. The highest one counts. */
  Action judging(ToIntFunction<OrderView> other) {
    verdict = other;
    return this;
  }

  Action printing(Consumer<Stream<OrderView>> other) {
    printer = other;
    return this;
  }

  /** Takes the selected orders that the action applies to, or with a dry run only lists them. */
  int on(
      Selection selection,
      Function<String, Call<OrderView>> callFor,
      Predicate<OrderView> applies) {
    if (!selection.dryRun) {
      return on(selection.orderIds(orders, applies), callFor);
    }
    Map<Boolean, List<OrderView>> found =
        selection.orders(orders, applies).collect(Collectors.partitioningBy(applies));
    List<OrderView> chosen = found.getOrDefault(true, List.of());
    found
        .getOrDefault(false, List.of())
        .forEach(
            order ->
                warn(
                    order.orderId(),
                    "There is nothing to " + verb + "; it is " + order.status() + "."));
    if (common.json()) {
      common.printJson(Map.of("dryRun", true, "orders", chosen));
    } else {
      ListOrdersCommand.print(common.out(), chosen.stream());
      Map<String, Long> money =
          chosen.stream()
              .collect(Collectors.toMap(OrderView::currency, OrderView::amount, Long::sum));
      common
          .out()
          .printf(
              "Would %s %s, worth %s.%n",
              verb, Words.count(chosen.size(), "order"), Words.money(money));
    }
    return ExitStatus.FINE;
  }

  /** Prints each order as it stands once the request has had its effect. */
  int on(List<String> orderIds, Function<String, Call<OrderView>> callFor) {
    List<OrderView> answers = new ArrayList<>();
    List<Refusal> refusals = new ArrayList<>();
    List<Refusal> unfinished = new ArrayList<>();
    ConcurrentCalls.each(
        new LinkedHashSet<>(orderIds),
        orderId -> ask(orderId, callFor),
        (orderId, answer) -> {
          if (answer.order() == null) {
            (answer.busy() ? unfinished : refusals).add(new Refusal(orderId, answer.refusal()));
            warn(orderId, answer.refusal());
          } else {
            answers.add(answer.order());
          }
        });
    if (common.json()) {
      common.printJson(new Result(answers, refusals, unfinished));
    } else if ((refusals.isEmpty() && unfinished.isEmpty()) || !answers.isEmpty()) {
      printer.accept(answers.stream());
    }
    if (!unfinished.isEmpty()) {
      return ExitStatus.UNPROVED;
    }
    if (!refusals.isEmpty()) {
      return ExitStatus.BAD_INPUT;
    }
    return answers.stream().mapToInt(verdict).max().orElse(ExitStatus.FINE);
  }

  /** A cancellation is accepted at once, and may still find that the parcel has left. */
  static int verdictOnCancelling(OrderView order) {
    return order.needsAttention()
            || order.cancelRefused()
            || order.status() == OrderStatus.DISPATCHED
        ? ExitStatus.FAULT_FOUND
        : ExitStatus.FINE;
  }

  private ActionResult ask(String orderId, Function<String, Call<OrderView>> callFor) {
    try {
      return new ActionResult(orders.waiting(WAIT).call(callFor.apply(orderId)), "", false);
    } catch (RefusedException e) {
      if (ABOUT_ONE_ORDER.contains(e.status())) {
        return new ActionResult(null, requireNonNull(e.getMessage()), false);
      }
      throw e;
    } catch (UnreachableException e) {
      // The others' answers must still be printed: a parcel that was accepted has to leave.
      return e.problem()
          .filter(problem -> problem.status() == 503)
          .map(problem -> new ActionResult(null, problem.detail(), true))
          .orElseThrow(() -> e);
    }
  }

  private void warn(String orderId, String text) {
    common.err().println(Terminal.safe(orderId + ": " + text));
  }
}
