package dev.roundtrip.console.remote;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The qa-service's prices, budget and reports. Money is in major units. */
public final class Costs {
  /** For a million tokens. */
  public record Price(
      String model, String currency, BigDecimal input, BigDecimal cachedInput, BigDecimal output) {}

  /** For a day. */
  public record Budget(BigDecimal amount, String currency) {}

  /** The shop's settings. A rate is what one US dollar buys. */
  public record Policy(
      String model,
      ZoneId zone,
      String currency,
      String instructions,
      String fallback,
      @Nullable Budget budget,
      List<Price> prices,
      Map<String, BigDecimal> rates) {
    public Optional<Price> price() {
      return prices.stream().filter(price -> price.model().equals(model)).findFirst();
    }
  }

  /** How today's budget stands. */
  public record Allowance(
      @Nullable BigDecimal amount,
      String currency,
      BigDecimal spent,
      boolean unpriced,
      boolean exhausted) {}

  /** With no amount, no call could be priced, which is not the same as free. */
  public record Cost(
      String currency,
      @Nullable BigDecimal amount,
      @Nullable BigDecimal estimatedSaving,
      long unpricedCalls,
      boolean atTodaysRate) {}

  /** One hour or one question. */
  public record Row(
      String name, @Nullable String productId, long questions, long calls, Cost cost) {}

  /** A period's questions, and what they cost. */
  public record Usage(
      long questions,
      long shared,
      long cache,
      long fallback,
      long errors,
      long calls,
      Cost cost,
      @Nullable List<Row> rows) {
    public List<Row> groups() {
      return requireNonNullElse(rows, List.of());
    }
  }

  /** What an old log would have saved. */
  public record Analysis(
      long questions,
      long duplicates,
      long calls,
      long skipped,
      long lifetimeSeconds,
      List<Repeated> repeated) {}

  /** One question of an old log. */
  public record Repeated(String productId, String question, long questions, long duplicates) {}

  private final Remote remote;

  Costs(Remote remote) {
    this.remote = remote;
  }

  public Fetch<Policy> policy() {
    return remote.get("/questions/settings", Policy.class);
  }

  public void changePolicy(JsonNode changes) {
    remote.change(HttpMethod.POST, "/questions/settings", changes);
  }

  public Fetch<Allowance> allowance() {
    return remote.get("/questions/budget", Allowance.class);
  }

  /** Takes the route's own parameters, as names and values. */
  public Fetch<Usage> usage(Object... parameters) {
    return remote.get(Urls.of("/questions/usage", parameters), Usage.class);
  }

  public Buffer csv(Object... parameters) {
    return remote.download(Urls.of("/questions/usage.csv", parameters)).get();
  }

  public Fetch<Analysis> analyze(Buffer log, String encoding, String dates, String sheet) {
    return remote.send(
        HttpMethod.POST,
        Urls.of("/questions/analysis", "encoding", encoding, "dates", dates, "sheet", sheet),
        log,
        Analysis.class);
  }
}
