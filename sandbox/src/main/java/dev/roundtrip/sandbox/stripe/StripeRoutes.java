package dev.roundtrip.sandbox.stripe;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Gate;
import java.util.concurrent.CompletionException;

/** The routes at which a Stripe client finds the sandbox's bank. */
public final class StripeRoutes {
  private final Gate gate;
  private final PaymentIntents intents;
  private final Refunds refunds;
  private final Events events;

  public StripeRoutes(Books books, Bank bank, Faults faults, Gate gate) {
    IdempotentRequests calls = new IdempotentRequests(books, faults, bank);
    this.gate = gate;
    this.intents = new PaymentIntents(bank, calls);
    this.refunds = new Refunds(bank, calls);
    this.events = new Events(bank, calls);
  }

  public void addTo(Api api) {
    api.foreign("POST", "/v1/payment_intents", Access.PUBLIC, guarded(intents::create));
    api.foreign("GET", "/v1/payment_intents", Access.PUBLIC, guarded(intents::list));
    api.foreign("GET", "/v1/payment_intents/{id}", Access.PUBLIC, guarded(intents::retrieve));
    api.foreign(
        "POST", "/v1/payment_intents/{id}/confirm", Access.PUBLIC, guarded(intents::confirm));
    api.foreign("POST", "/v1/payment_intents/{id}/cancel", Access.PUBLIC, guarded(intents::cancel));
    api.foreign(
        "POST", "/v1/payment_intents/{id}/capture", Access.PUBLIC, guarded(intents::capture));
    api.foreign("POST", "/v1/refunds", Access.PUBLIC, guarded(refunds::create));
    api.foreign("GET", "/v1/refunds", Access.PUBLIC, guarded(refunds::list));
    api.foreign("GET", "/v1/refunds/{id}", Access.PUBLIC, guarded(refunds::retrieve));
    api.foreign("GET", "/v1/events", Access.PUBLIC, guarded(events::list));
    api.foreign("GET", "/v1/disputes", Access.PUBLIC, guarded(refunds::listDisputes));
  }

  private Endpoint guarded(Endpoint endpoint) {
    return request ->
        completedFuture(request)
            .thenApply(asked -> admitted(asked, endpoint))
            .thenCompose(endpoint::answer)
            .exceptionally(
                thrown -> {
                  if (thrown.getCause() instanceof StripeError error) {
                    return error.reply();
                  }
                  throw new CompletionException(thrown.getCause());
                });
  }

  private Request admitted(Request request, Endpoint endpoint) {
    if (!Gate.hasKey(request.http().getHeader("Authorization"))) {
      throw new StripeError(401, "invalid_request_error", null, "Send any test key.");
    }
    if (!gate.hasRoom("stripe", endpoint)) {
      throw new StripeError(429, "invalid_request_error", "rate_limit", "Too many requests.");
    }
    return request;
  }
}
