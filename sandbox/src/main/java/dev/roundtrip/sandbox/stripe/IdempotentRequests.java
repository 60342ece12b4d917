package dev.roundtrip.sandbox.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.ClientSecrets;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.ProviderClock;
import dev.roundtrip.sandbox.core.ProviderRefusal;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs requests under the faults in force and Stripe's rules of idempotency: a key replays its
 * first answer, even a 402 or a 500, for a day and no longer.
 */
final class IdempotentRequests {
  private static final Duration KEYS_LAST = Duration.ofHours(24);
  private static final int MAX_KEY_LENGTH = 255;

  record Stored(long time, String request, int status, String body) {}

  private final Books books;
  private final Faults faults;
  private final Bank bank;
  private final Set<String> keysInUse = ConcurrentHashMap.newKeySet();

  IdempotentRequests(Books books, Faults faults, Bank bank) {
    this.books = books;
    this.faults = faults;
    this.bank = bank;
  }

  CompletionStage<Reply> read(Supplier<Reply> answer) {
    return faults.call(
        FaultTarget.LOOKUP, answer, IdempotentRequests::refusedLookup, IdempotentRequests::outage);
  }

  CompletionStage<Reply> readEvents(Supplier<Reply> answer) {
    return faults.call(
        FaultTarget.EVENTS, answer, IdempotentRequests::refusedLookup, IdempotentRequests::outage);
  }

  /** A list of what was created since a time counts with the events, and any other as a look. */
  CompletionStage<Reply> list(Form form, Function<String, Stream<ObjectNode>> olderThan) {
    Optional<Long> from = form.optionalSecond("created[gte]");
    Supplier<Reply> page =
        () ->
            ProviderClock.dated(
                Pages.page(
                    form,
                    id ->
                        olderThan
                            .apply(id)
                            .takeWhile(item -> item.path("created").asLong() >= from.orElse(0L))),
                bank.now());
    return from.isPresent() ? readEvents(page) : read(page);
  }

  static Reply refusedLookup() {
    return StripeError.failed(400).reply();
  }

  /** The one write that no fault touches. */
  Reply create(Request request, Form form, Supplier<Reply> effect) {
    faults.counts().count(FaultTarget.CREATE);
    return write(request, form, effect);
  }

  private Reply write(Request request, Form form, Supplier<Reply> effect) {
    Supplier<Reply> answer = () -> answer(effect);
    return key(request).map(key -> once(key, request, form, answer)).orElseGet(answer);
  }

  private static Reply answer(Supplier<Reply> effect) {
    try {
      return effect.get();
    } catch (ProviderRefusal refusal) {
      return StripeError.invalid(refusal.code(), requireNonNull(refusal.getMessage())).reply();
    }
  }

  CompletionStage<Reply> write(
      FaultTarget operation,
      Request request,
      Form form,
      Supplier<Reply> effect,
      Supplier<Reply> refusal) {
    Optional<String> key = key(request);
    if (key.isPresent() && !keysInUse.add(key.get())) {
      throw new StripeError(
          409,
          "idempotency_error",
          "idempotency_key_in_use",
          "A request with this key is running.");
    }
    return faults.call(
        operation,
        () -> write(request, form, effect),
        () -> write(request, form, refusal),
        IdempotentRequests::outage,
        () -> key.ifPresent(keysInUse::remove));
  }

  private Reply once(String key, Request request, Form form, Supplier<Reply> effect) {
    String entry = "key_" + key;
    String asked = request.http().path() + " " + form.fingerprint();
    Optional<Stored> earlier =
        books
            .get(entry, Stored.class)
            .filter(stored -> bank.now() - stored.time() < KEYS_LAST.toMillis());
    if (earlier.isEmpty()) {
      Reply reply = effect.get();
      books.put(
          entry,
          new Stored(
              bank.now(),
              asked,
              reply.status(),
              ClientSecrets.takeOutOf(new String(reply.bytes(), UTF_8))));
      return reply;
    }
    if (!earlier.get().request().equals(asked)) {
      throw new StripeError(
          400, "idempotency_error", null, "This key was first used for another request.");
    }
    return Reply.of(
            earlier.get().status(),
            "application/json",
            bank.secrets().putBackInto(earlier.get().body()).getBytes(UTF_8))
        .with("Idempotent-Replayed", "true");
  }

  private static Optional<String> key(Request request) {
    String key = request.http().getHeader("Idempotency-Key");
    if (key != null && key.length() > MAX_KEY_LENGTH) {
      throw StripeError.invalid(null, "An idempotency key has at most 255 characters.");
    }
    return Optional.ofNullable(key);
  }

  private static Reply outage() {
    return StripeError.failed(503).reply();
  }
}
