package dev.roundtrip.audit.topics;

import dev.roundtrip.base.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which records to show.
 *
 * @param topics names with or without the prefix; none means the orders' event topics
 * @param types in any letter case; none means all
 */
public record MessageFilter(
    List<String> topics, @Nullable String orderId, List<String> types, Period period) {
  public static final MessageFilter EVERY_EVENT =
      new MessageFilter(List.of(), null, List.of(), Period.ALWAYS);

  public static MessageFilter order(String orderId) {
    return new MessageFilter(List.of(), orderId, List.of(), Period.ALWAYS);
  }

  boolean admits(Message message) {
    return period.contains(message.time())
        && (types.isEmpty() || types.stream().anyMatch(message.type()::equalsIgnoreCase));
  }
}
