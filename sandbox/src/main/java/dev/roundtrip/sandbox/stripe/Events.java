package dev.roundtrip.sandbox.stripe;

import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;

/** {@code /v1/events}. */
final class Events {
  private static final Duration KEPT = Duration.ofDays(30);
  private static final int MAX_TYPES = 20;

  private final Bank bank;
  private final IdempotentRequests calls;
  private final StripeJson json;

  Events(Bank bank, IdempotentRequests calls) {
    this.bank = bank;
    this.calls = calls;
    this.json = new StripeJson(bank);
  }

  CompletionStage<Reply> list(Request request) {
    Form form = Pages.form(request, "type", "types", "created");
    Predicate<String> wanted = types(form);
    long now = bank.now() / 1000;
    Optional<Long> exactly = form.optionalSecond("created");
    long first =
        Collections.max(
            List.of(
                now - KEPT.toSeconds(),
                exactly.orElse(0L),
                form.optionalSecond("created[gte]").orElse(0L),
                form.optionalSecond("created[gt]").orElse(-1L) + 1));
    long last =
        Collections.min(
            List.of(
                exactly.orElse(now),
                form.optionalSecond("created[lte]").orElse(now),
                form.optionalSecond("created[lt]").orElse(now + 1) - 1));
    String end = BankEvent.firstIdAt((last + 1) * 1000);
    return calls.readEvents(
        () ->
            Pages.page(
                form,
                id ->
                    bank.eventsBefore(Collections.min(List.of(id, end)))
                        .takeWhile(event -> event.time() / 1000 >= first)
                        .filter(event -> wanted.test(event.what().spelling()))
                        .map(json::event)));
  }

  private static Predicate<String> types(Form form) {
    List<String> types = form.list("types");
    if (types.size() > MAX_TYPES || (!types.isEmpty() && form.optional("type").isPresent())) {
      throw StripeError.invalid(null, "Give either type, or up to 20 types.").about("types");
    }
    String type = form.optional("type").orElse("*");
    if (!types.isEmpty()) {
      return types::contains;
    }
    return type.endsWith("*")
        ? each -> each.startsWith(type.substring(0, type.length() - 1))
        : type::equals;
  }
}
