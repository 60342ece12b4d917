package dev.roundtrip.qa.kafka;

import static java.util.stream.Collectors.toMap;

import dev.roundtrip.api.questions.Budget;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.avro.DailyBudget;
import dev.roundtrip.avro.ModelPrice;
import dev.roundtrip.avro.ProductDescribed;
import dev.roundtrip.avro.QuestionCount;
import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.avro.QuestionPolicySet;
import dev.roundtrip.avro.QuickRepliesSet;
import dev.roundtrip.avro.QuickReplyButton;
import dev.roundtrip.avro.TokenUse;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.answers.TokenCount;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.ContactDetails;
import dev.roundtrip.qa.costs.Tariff;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.qa.costs.UsageMeter;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Between the service's values and their Avro records. */
final class Records {
  /** Enough to know a question by. */
  private static final int MAX_WORDING_LENGTH = 200;

  private Records() {}

  static ProductDescribed of(Product product) {
    return new ProductDescribed(
        product.productId(), product.title(), product.facts(), product.sku());
  }

  static Product product(ProductDescribed avro) {
    return new Product(avro.getProductId(), avro.getTitle(), avro.getFacts(), avro.getSku());
  }

  static QuickRepliesSet of(String productId, List<QuickReply> replies) {
    return new QuickRepliesSet(
        productId.equals(Catalog.WHOLE_SHOP) ? null : productId,
        replies.stream()
            .map(reply -> new QuickReplyButton(reply.question(), reply.label()))
            .toList());
  }

  static List<QuickReply> quickReplies(QuickRepliesSet avro) {
    return avro.getButtons().stream()
        .map(button -> new QuickReply(button.getQuestion(), button.getLabel()))
        .toList();
  }

  static QuestionPolicySet of(Policy policy) {
    Budget budget = policy.budget();
    return new QuestionPolicySet(
        policy.zone().getId(),
        policy.currency(),
        policy.instructions(),
        policy.fallback(),
        budget == null ? null : new DailyBudget(budget.amount().toPlainString(), budget.currency()),
        policy.prices().stream().map(Records::of).toList(),
        of(policy.rates()));
  }

  static Policy policy(QuestionPolicySet avro) {
    DailyBudget budget = avro.getBudget();
    return new Policy(
        ZoneId.of(avro.getZone()),
        avro.getCurrency(),
        avro.getInstructions(),
        avro.getFallback(),
        budget == null
            ? null
            : new Budget(new BigDecimal(budget.getAmount()), budget.getCurrency()),
        avro.getPrices().stream().map(Records::price).toList(),
        rates(avro.getRates()));
  }

  static QuestionCounts of(
      String writer, long sequence, Tariff tariff, List<QuestionCount> counts) {
    Price price = tariff.price();
    return new QuestionCounts(
        writer,
        sequence,
        tariff.model(),
        price == null ? null : of(price),
        of(tariff.rates()),
        counts);
  }

  static Tariff tariff(QuestionCounts avro) {
    return new Tariff(
        avro.getModel(),
        avro.getPrice() == null ? null : price(avro.getPrice()),
        rates(avro.getRates()));
  }

  static QuestionCount of(UsageMeter.Line line, UsageCounts tally) {
    // The id is masked too: a phone number can be guessed from its hash.
    Question question = line.question() == null ? null : ContactDetails.maskedIn(line.question());
    return new QuestionCount(
        line.time(),
        line.productId(),
        question == null ? null : question.id(),
        question == null ? null : shortened(question.text().strip()),
        tally.model(),
        tally.shared(),
        tally.cache(),
        tally.fallback(),
        tally.errors(),
        tally.calls(),
        tally.unmeteredCalls(),
        of(tally.used()),
        of(tally.saved()));
  }

  static UsageCounts tally(QuestionCount avro) {
    return new UsageCounts(
        avro.getModel(),
        avro.getShared(),
        avro.getCache(),
        avro.getFallback(),
        avro.getErrors(),
        avro.getCalls(),
        avro.getUnmeteredCalls(),
        tokens(avro.getUsed()),
        tokens(avro.getSaved()));
  }

  private static String shortened(String wording) {
    return wording.codePointCount(0, wording.length()) <= MAX_WORDING_LENGTH
        ? wording
        : wording.substring(0, wording.offsetByCodePoints(0, MAX_WORDING_LENGTH)) + "…";
  }

  private static ModelPrice of(Price price) {
    return new ModelPrice(
        price.model(),
        price.currency(),
        price.input().toPlainString(),
        price.cachedInput().toPlainString(),
        price.output().toPlainString());
  }

  private static Price price(ModelPrice avro) {
    return new Price(
        avro.getModel(),
        avro.getCurrency(),
        new BigDecimal(avro.getInput()),
        new BigDecimal(avro.getCachedInput()),
        new BigDecimal(avro.getOutput()));
  }

  private static Map<String, String> of(Map<String, BigDecimal> rates) {
    return rates.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, rate -> rate.getValue().toPlainString()));
  }

  private static Map<String, BigDecimal> rates(Map<String, String> avro) {
    return avro.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, rate -> new BigDecimal(rate.getValue())));
  }

  private static TokenUse of(TokenCount tokens) {
    return new TokenUse(tokens.input(), tokens.cachedInput(), tokens.output());
  }

  private static TokenCount tokens(TokenUse avro) {
    return new TokenCount(avro.getInput(), avro.getCachedInput(), avro.getOutput());
  }
}
