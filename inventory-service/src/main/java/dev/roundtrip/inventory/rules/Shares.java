package dev.roundtrip.inventory.rules;

import dev.roundtrip.schemas.Failure;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order's other warehouses, as its own warehouse knows them.
 *
 * @param warehouses share 1 first
 * @param round what they have been asked, until all of them have answered
 */
public record Shares(List<String> warehouses, @Nullable Round round) {
  /** What a share can be asked. An order asks each at most once, and in this order. */
  public enum Goal {
    RESERVE,
    CONFIRM,
    RELEASE
  }

  /**
   * One request to all of the shares.
   *
   * @param waiting the numbers of those that have yet to answer
   * @param causeId the event that led to it
   * @param cause why the order is released, if it is
   */
  public record Round(Goal goal, List<Integer> waiting, String causeId, @Nullable Failure cause) {}

  List<Integer> numbers() {
    return IntStream.rangeClosed(1, warehouses.size()).boxed().toList();
  }

  /** With a round that none has answered yet. */
  Shares asking(Goal goal, String causeId, @Nullable Failure cause) {
    return new Shares(warehouses, new Round(goal, numbers(), causeId, cause));
  }
}
