package dev.roundtrip.runtime.remote.check;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.remote.KeyState;
import dev.roundtrip.runtime.remote.Report;
import dev.roundtrip.runtime.remote.StepEndpoint;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Order;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Trial orders at one endpoint. Each call waits for its answer, and every trial is undone at the
 * end. A call throws {@link Trouble} if nothing answers at the endpoint's address.
 */
public final class StepTrials implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  /** A call that got no report. */
  static final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final String code;

    Unanswered(String route, String code) {
      super(
          "%s gave no state (%s). It must answer 200, with JSON such as {\"state\": \"done\"}."
              .formatted(route, code));
      this.code = code;
    }
  }

  private final Vertx vertx;
  private final Settings settings;
  private final String prefix;
  private final String step;
  private final Order sample;
  private final List<Work> begun = new ArrayList<>();
  private final List<Report> reports = new ArrayList<>();
  private final StepEndpoint endpoint;

  public StepTrials(Settings settings, String prefix, String step, Order sample) {
    this.settings = settings;
    this.prefix = prefix;
    this.step = step;
    this.sample = sample;
    this.vertx = Vertx.vertx();
    try {
      this.endpoint = new StepEndpoint(vertx, settings, prefix);
    } catch (BadInputException e) {
      vertx.close().await();
      throw e;
    }
  }

  /** Work under a key that the endpoint has never seen. */
  Work begin() {
    Context context =
        new Context(
            sample.amount(),
            sample.currency(),
            sample.warehouse(),
            SteadyClock.now(),
            null,
            Map.of());
    Work work = new Work(step, "trial-" + UUID.randomUUID(), context, 1);
    begun.add(work);
    return work;
  }

  Report execute(Work work) {
    return executeAtOnce(work, 1).get(0);
  }

  List<Report> executeAtOnce(Work work, int times) {
    return Stream.generate(() -> endpoint.execute(work, orderFor(work)))
        .limit(times)
        .toList()
        .stream()
        .map(call -> answerOf("/execute", call))
        .toList();
  }

  Report executeWithWrongKey(Work work) {
    Settings wrong = settings.with(prefix + ".key", UUID.randomUUID().toString());
    return answerOf(
        "/execute", new StepEndpoint(vertx, wrong, prefix).execute(work, orderFor(work)));
  }

  /** Sends the whole request, then closes the connection without reading the answer. */
  void executeAndHangUp(Work work) {
    RequestOptions options =
        new RequestOptions()
            .setMethod(HttpMethod.POST)
            .setAbsoluteURI(settings.url(prefix + ".url") + StepEndpoint.EXECUTE)
            .putHeader("Content-Type", "application/json")
            .putHeader("Authorization", "Bearer " + settings.text(prefix + ".key"));
    var http = vertx.createHttpClient();
    HttpClientRequest request = http.request(options).await();
    request
        .exceptionHandler(hungUp -> {})
        .end(Buffer.buffer(StepEndpoint.executeBody(work, orderFor(work))))
        .await();
    http.close().await();
  }

  Report lookUp(Work work) {
    return answerOf("/lookup", endpoint.lookUp(work));
  }

  Report undo(Work work) {
    return answerOf("/undo", endpoint.undo(work));
  }

  /**
   * The report, or if the endpoint is still working, what it comes to within the step's deadline.
   */
  Report settled(Work work, Report first) {
    Instant givesUp = SteadyClock.now().plus(settings.duration(prefix + ".deadline"));
    Report report = first;
    while ((report.state() == KeyState.PENDING || report.state() == KeyState.UNDOING)
        && SteadyClock.now().isBefore(givesUp)) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      report = lookUp(work);
    }
    return report;
  }

  /** Every report so far. */
  List<Report> reports() {
    return reports;
  }

  private Order orderFor(Work work) {
    return new Order(
        work.orderId(),
        sample.lines(),
        sample.amount(),
        sample.currency(),
        sample.warehouse(),
        sample.paymentMethod(),
        sample.customer(),
        sample.shippingAddress(),
        sample.parcel());
  }

  private Report answerOf(String route, CompletionStage<Report> call) {
    try {
      Report report = call.toCompletableFuture().join();
      reports.add(report);
      return report;
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Trouble trouble)) {
        throw e;
      }
      String code = requireNonNull(trouble.getMessage());
      if (code.equals("unreachable")) {
        throw trouble;
      }
      throw new Unanswered(route, code);
    }
  }

  @Override
  public void close() {
    begun.stream()
        .map(
            work ->
                endpoint.undo(work).handle((report, alreadyReported) -> work).toCompletableFuture())
        .toList()
        .forEach(CompletableFuture::join);
    vertx.close().await();
  }
}
