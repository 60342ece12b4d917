package dev.roundtrip.order.http;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.order.rules.MoneyState;
import dev.roundtrip.order.rules.OrderQuery;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Reads the filters of {@code GET /orders}. */
final class ListForm {
  private ListForm() {}

  static OrderQuery read(Request request) {
    ZoneId zone =
        parsed(request, OrderApi.ZONE, name -> Period.parse(null, null, name))
            .orElse(Period.ALWAYS)
            .zone();
    Instant from = parsed(request, OrderApi.FROM, text -> Period.startOf(text, zone)).orElse(null);
    Instant to = parsed(request, OrderApi.TO, text -> Period.endOf(text, zone)).orElse(null);
    if (from != null && to != null && !from.isBefore(to)) {
      throw Problem.invalid("to", "must be later than from");
    }
    Optional<String> step = request.queryId(OrderApi.STEP);
    Optional<Standing> standing = choice(request, OrderApi.STANDING, Standing::valueOf);
    if (standing.isPresent() && step.isEmpty()) {
      throw Problem.invalid("standing", "needs a step, such as step=payment");
    }
    return new OrderQuery(
        choice(request, OrderApi.STATUS, Status::valueOf),
        choice(request, OrderApi.AWAITING, OrderQuery.Awaiting::valueOf),
        request.query(Parameter.PREFIX),
        request.searchText(OrderApi.SEARCH),
        request.query(OrderApi.CUSTOMER),
        request.queryId(OrderApi.WAREHOUSE),
        new Period(from, to, zone),
        parsed(request, OrderApi.FAILED_SINCE, text -> Period.startOf(text, zone)),
        new OrderQuery.Work(
            request.flag(OrderApi.NEEDS_ATTENTION),
            request.flag(OrderApi.OUTSTANDING),
            request.flag(OrderApi.UNDER_WAY),
            step,
            standing,
            choice(request, OrderApi.MONEY, MoneyState::valueOf)));
  }

  private static <E> Optional<E> choice(
      Request request, Parameter parameter, Function<String, E> named) {
    Optional<String> name = request.query(parameter).map(text -> text.toUpperCase(Locale.ROOT));
    if (name.isPresent() && parameter.choices().stream().noneMatch(name.get()::equalsIgnoreCase)) {
      throw Problem.invalid(parameter.name(), "must be one of " + parameter.choices());
    }
    return name.map(named);
  }

  private static <T> Optional<T> parsed(
      Request request, Parameter parameter, Function<String, T> parser) {
    try {
      return request.query(parameter).map(parser);
    } catch (BadInputException e) {
      throw new Problem(400, parameter.name() + ": " + e.getMessage(), parameter.name());
    }
  }
}
