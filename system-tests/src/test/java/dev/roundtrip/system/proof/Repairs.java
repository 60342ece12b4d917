package dev.roundtrip.system.proof;

import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.order.rules.AttentionRules;
import dev.roundtrip.order.rules.OrderDecision;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Optional;

/** A person's retry or settlement of whatever is stuck, in the checkout or in a part. */
final class Repairs {
  private static final String BY = "operator";

  private Repairs() {}

  static void addMoves(Life life, List<Move<Life>> moves) {
    OrderStory story = life.story;
    for (StepState stuck : story.stuck()) {
      String what = stuck.step() + " in " + stuck.partId() + " (" + stuck.trouble() + ")";
      Settlement settlement =
          new Settlement(stuck.step(), "ref" + life.log.events().size(), null, stuck.partId());
      add(moves, AttentionRules.retry(story, stuck.partId(), BY, World.START), "retries " + what);
      add(
          moves,
          AttentionRules.settle(story, Optional.empty(), settlement, BY, World.START),
          "settles " + what);
    }
  }

  private static void add(List<Move<Life>> moves, OrderDecision decision, String what) {
    if (!decision.events().isEmpty()) {
      moves.add(new Move<>(Move.Kind.MISHAP, Route.ORDER, life -> life.commit(decision), what));
    }
  }
}
