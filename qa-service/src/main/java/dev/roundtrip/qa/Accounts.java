package dev.roundtrip.qa;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.qa.answers.Source;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.DailyBudget;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.qa.costs.UsageMeter;
import dev.roundtrip.qa.provider.Asker;
import dev.roundtrip.qa.provider.Billed;
import dev.roundtrip.qa.provider.Models;
import dev.roundtrip.qa.provider.NoAnswerException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.metrics.Reading;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds each call to the budget, and counts every call and answer of this instance. */
final class Accounts {
  private static final Logger LOG = LoggerFactory.getLogger(Accounts.class);
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);

  private final Catalog catalog;
  private final InstantSource clock;
  private final Spending spending;
  private final UsageMeter meter;
  private final Supplier<CompletableFuture<Boolean>> flush;
  private final Upgrade upgrade;
  private final Map<Source, Counter> answers = new EnumMap<>(Source.class);
  private final Counter errors;
  private final Counter limited;
  private volatile Instant quietUntil = Instant.MIN;

  /**
   * Starts with nothing spent.
   *
   * @param flush sends the meter's counts to Kafka, within a bounded time
   */
  Accounts(
      Host host,
      Catalog catalog,
      Spending spending,
      UsageMeter meter,
      Supplier<CompletableFuture<Boolean>> flush,
      InstantSource clock) {
    this.catalog = catalog;
    this.clock = clock;
    this.spending = spending;
    this.meter = meter;
    this.flush = flush;
    this.upgrade = host.upgrade();
    Function<String, Counter> counter =
        source -> host.meters().counter("roundtrip.questions", "source", source);
    for (Source source : Source.values()) {
      answers.put(source, counter.apply(source.name().toLowerCase(Locale.ROOT)));
    }
    this.errors = counter.apply("error");
    this.limited = counter.apply("limited");
  }

  Allowance allowance() {
    return DailyBudget.allowance(catalog, spending, clock.instant());
  }

  /** Of all instances together, so each reports the same. */
  List<Reading> readings() {
    Allowance today = allowance();
    Reading spent =
        Reading.of(
            "roundtrip_ai_spent_today", today.spent().doubleValue(), "currency", today.currency());
    Reading used =
        Reading.of(
            "roundtrip_ai_budget_used_ratio",
            DailyBudget.usedRatio(catalog, spending, clock.instant()));
    if (today.amount() == null) {
      return List.of(spent, used);
    }
    double budget = today.amount().doubleValue();
    return List.of(
        spent, used, Reading.of("roundtrip_ai_budget", budget, "currency", today.currency()));
  }

  void answered(
      AskedAbout about, @Nullable String model, Source source, @Nullable TokenCount tokens) {
    requireNonNull(answers.get(source)).increment();
    meter.count(about, catalog.tariff(model), UsageCounts.of(source, tokens));
  }

  void failed(AskedAbout about, String model) {
    errors.increment();
    meter.count(about, catalog.tariff(model), UsageCounts.ERROR);
  }

  /** It stays out of the ledger, which a script could otherwise fill for free. */
  void limited() {
    limited.increment();
  }

  Models.Booking bookingOf(AskedAbout about, Asker asker) {
    DailyBudget.Share share = asker == Asker.SHOP ? DailyBudget.Share.ALL : DailyBudget.Share.OPEN;
    return (model, call) -> {
      Entry entry = new Entry(about, catalog.tariff(model));
      if (!entry.open(share)) {
        String why =
            "The daily budget has no room for the call, or %s has no price.".formatted(model);
        warn(why);
        return failedFuture(NoAnswerException.unsent(NoAnswerException.Reason.OVER_BUDGET, why));
      }
      return (entry.announced ? flush.get() : completedFuture(false))
          .thenCompose(stored -> call.get())
          .whenComplete(
              (completion, failure) ->
                  entry.close(failure == null ? completion.billed() : billedFor(failure)));
    };
  }

  private @Nullable Billed billedFor(Throwable failure) {
    Optional<NoAnswerException> known = NoAnswerException.in(failure);
    known.map(Throwable::getMessage).ifPresent(this::warn);
    return known.map(NoAnswerException::billed).orElse(null);
  }

  private void warn(String trouble) {
    if (clock.instant().isAfter(quietUntil)) {
      quietUntil = clock.instant().plus(BETWEEN_WARNINGS);
      LOG.warn("A call to the model gave no answer. {}", trouble);
    }
  }

  /**
   * One call. It is counted before it is made, as a call without tokens, and gets them at its end.
   * So if the instance is killed in between, the report shows the gap.
   */
  private final class Entry {
    private final AskedAbout about;
    private final Tariff tariff;
    private final Instant began = Instant.ofEpochMilli(clock.millis());

    /** The budget of a format 1 instance passes over tokens that come apart from their call. */
    private final boolean announced = upgrade.finished(2);

    Entry(AskedAbout about, Tariff tariff) {
      this.about = about;
      this.tariff = tariff;
    }

    boolean open(DailyBudget.Share share) {
      synchronized (Accounts.this) {
        if (!DailyBudget.allows(catalog, spending, began, tariff, share)) {
          return false;
        }
        if (announced) {
          count(tariff, UsageCounts.ofCall(null));
        }
        return true;
      }
    }

    void close(@Nullable Billed billed) {
      if (!announced) {
        count(tariff, UsageCounts.ofCall(billed == null ? null : billed.tokens()));
      } else if (billed != null) {
        TokenCount written = new TokenCount(billed.cacheWrites(), 0, 0);
        TokenCount others = billed.tokens().plus(new TokenCount(-billed.cacheWrites(), 0, 0));
        if (billed.cacheWrites() > 0) {
          count(tariff.ofCacheWrites(), UsageCounts.ofTokens(written));
        }
        count(tariff, UsageCounts.ofMetering(others));
      }
    }

    private void count(Tariff at, UsageCounts counts) {
      spending.add(began, at, counts);
      meter.count(began, about, at, counts);
    }
  }
}
