package dev.roundtrip.qa;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.answers.Answer;
import dev.roundtrip.qa.answers.Coalescer;
import dev.roundtrip.qa.answers.Model;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.DailyBudget;
import dev.roundtrip.qa.costs.Spending;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.qa.costs.UsageMeter;
import dev.roundtrip.qa.provider.CallLimit;
import dev.roundtrip.qa.provider.NoAnswerException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers this instance's questions, and counts each one. A prompt passes the coalescer, then the
 * limit on calls, then the budget, so that waiting calls see what earlier ones have spent.
 */
public final class QuestionAnswerer implements Model {
  private static final Logger LOG = LoggerFactory.getLogger(QuestionAnswerer.class);
  private static final long MEGABYTE = 1024 * 1024;
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);

  private final Model provider;
  private final Catalog catalog;
  private final InstantSource clock;
  private final Coalescer coalescer;
  private final UsageMeter meter;
  private final Spending spending = new Spending();
  private volatile Instant quietUntil = Instant.MIN;

  QuestionAnswerer(Model provider, Catalog catalog, Settings settings, InstantSource clock) {
    this.provider = provider;
    this.catalog = catalog;
    this.clock = clock;
    this.meter = new UsageMeter(clock);
    this.coalescer =
        new Coalescer(
            new CallLimit(
                this::call, settings.count("qa.max-calls"), settings.duration("qa.timeout")),
            settings.duration("qa.ttl"),
            settings.count("qa.cache-mb") * MEGABYTE,
            clock);
  }

  @Override
  public CompletableFuture<Answer> answer(Prompt prompt) {
    return coalescer
        .answer(prompt)
        .whenComplete(
            (answer, failure) ->
                meter.count(
                    prompt,
                    catalog.tariff(),
                    failure == null ? UsageCounts.of(answer) : UsageCounts.ERROR));
  }

  Allowance allowance() {
    return DailyBudget.allowance(catalog, spending, clock.instant());
  }

  UsageMeter meter() {
    return meter;
  }

  Spending spending() {
    return spending;
  }

  void forget(Predicate<Prompt> which) {
    coalescer.forget(which);
  }

  private CompletableFuture<Answer> call(Prompt prompt) {
    if (catalog.policy().budget() != null && allowance().exhausted()) {
      warn("The daily budget is spent, or the model has no price. Customers get the fallback.");
      return completedFuture(Answer.fallback(catalog.policy().fallback()));
    }
    Tariff tariff = catalog.tariff();
    return provider
        .answerOrFail(prompt)
        .whenComplete(
            (answer, failure) -> {
              UsageCounts call =
                  UsageCounts.ofCall(failure == null ? answer.tokens() : billedFor(failure));
              spending.add(clock.instant(), tariff, call);
              meter.count(prompt, tariff, call);
            });
  }

  private @Nullable TokenCount billedFor(Throwable failure) {
    Optional<NoAnswerException> known = NoAnswerException.in(failure);
    known.map(Throwable::getMessage).ifPresent(this::warn);
    return known.map(NoAnswerException::tokens).orElse(null);
  }

  private void warn(String trouble) {
    if (clock.instant().isAfter(quietUntil)) {
      quietUntil = clock.instant().plus(BETWEEN_WARNINGS);
      LOG.warn("Questions are not being answered. {}", trouble);
    }
  }
}
