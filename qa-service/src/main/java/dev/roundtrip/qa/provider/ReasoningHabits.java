package dev.roundtrip.qa.provider;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which of the shop's models have lately begun an answer with reasoning that no tag opened. */
final class ReasoningHabits {
  private static final Logger LOG = LoggerFactory.getLogger(ReasoningHabits.class);

  /** A shopper can make any model repeat a tag, which must not end its streams for good. */
  private static final int ANSWERS_TO_FORGET = 100;

  private final Map<String, Integer> answersLeft = new ConcurrentHashMap<>();

  boolean omitsOpeningTag(String model) {
    return answersLeft.containsKey(model);
  }

  void omittedOpeningTag(String model) {
    if (answersLeft.put(model, ANSWERS_TO_FORGET) == null) {
      LOG.warn(
          "The reasoning of {} has no opening tag, so its words are now held until the closing one. To hold them from every start, set qa.stream=false.",
          model);
    }
  }

  void answeredPlainly(String model) {
    answersLeft.computeIfPresent(model, (same, left) -> left > 1 ? left - 1 : null);
  }
}
