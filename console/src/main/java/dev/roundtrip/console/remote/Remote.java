package dev.roundtrip.console.remote;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.NoSuchRouteException;
import dev.roundtrip.api.ProblemDetails;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.base.BadInputException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Makes one service's calls with one person's token, without making the page wait.
 *
 * @param lacksKafka whether the service needs Kafka, and Kafka does not answer
 */
record Remote(
    Executor threads,
    String service,
    Client client,
    Duration readTimeout,
    BooleanSupplier lacksKafka) {
  /**
   * A change may wait for a model, a log's analysis or a rebalance, and a download for a report.
   */
  private static final Duration LONG_TIMEOUT = Duration.ofSeconds(70);

  <A> Fetch<A> fetch(Call<A> call) {
    return fetchVersioned(call).map(Versioned::value);
  }

  /** Makes a change, unless what it changes no longer has that version. Returns its new one. */
  <A> String change(Call<A> call, String version) {
    return fetchVersioned(version.isEmpty() ? call : call.ifStill(version)).get().version();
  }

  <A> Fetch<Versioned<A>> fetchVersioned(Call<A> call) {
    boolean quick =
        call.operation().method().equals("GET") && call.operation().answer() != byte[].class;
    Duration timeout = quick ? readTimeout : LONG_TIMEOUT;
    return new Fetch<>(
        CompletableFuture.supplyAsync(() -> versioned(client.once(timeout).send(call)), threads)
            .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
            .exceptionally(
                thrown -> {
                  throw failure(
                      thrown instanceof CompletionException
                          ? requireNonNullElse(thrown.getCause(), thrown)
                          : thrown);
                }));
  }

  private static <A> Versioned<A> versioned(Client.Answer<A> answer) {
    return new Versioned<>(answer.body(), requireNonNullElse(answer.version(), ""));
  }

  /** The same service, holding each answer until its work is done, for at most that long. */
  Remote waiting(Duration atMost) {
    return new Remote(threads, service, client.waiting(atMost), readTimeout, lacksKafka);
  }

  /** Makes a change whose answer says nothing more, and waits for it. */
  void change(Call<?> call) {
    fetch(call).get();
  }

  /** A service that refuses connections is down itself, whatever else is. */
  private static boolean runsButCannotServe(Throwable cause) {
    return cause instanceof UnreachableException down
        ? down.problem()
            .map(problem -> problem.status() == 503)
            .orElse(down.getCause() instanceof SocketTimeoutException)
        : cause instanceof TimeoutException;
  }

  /** Makes as many calls as the work needs, and waits for them. */
  <A> A many(Function<Client, A> work) {
    try {
      return work.apply(client);
    } catch (BadInputException | UnreachableException e) {
      throw failure(e);
    }
  }

  private ServiceException failure(Throwable cause) {
    String why = requireNonNullElse(cause.getMessage(), "There was no answer in time.");
    if (cause instanceof RefusedException refused) {
      return new ServiceException(service, refused.status(), why, refused.field().orElse(""));
    }
    if (runsButCannotServe(cause) && lacksKafka.getAsBoolean()) {
      return ServiceException.noAnswer(ServiceException.KAFKA, why);
    }
    if (cause instanceof UnreachableException down && down.problem().isPresent()) {
      ProblemDetails problem = down.problem().get();
      return new ServiceException(service, problem.status(), problem.detail(), "");
    }
    return ServiceException.noAnswer(
        service,
        cause instanceof NoSuchRouteException
            ? why + " Check the setting services." + service + "."
            : why);
  }
}
