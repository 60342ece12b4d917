package dev.roundtrip.order.rules;

import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;

/** Where the money of an open order stands. */
public enum MoneyState {
  /** Nothing has been charged, or it has been paid back. */
  NONE,
  /** Charged, for an order that is still under way. */
  HELD,
  /** Charged, and to be refunded. */
  OWED,
  /** Perhaps charged: the provider has not said. */
  IN_DOUBT;

  /** For an order that is {@link OrderStory#open open}. */
  public static MoneyState of(OrderStory story) {
    if (story.parts() != null && story.status().ended() && Balance.of(story).charged() > 0) {
      return amountOf(story) > 0 ? OWED : NONE;
    }
    Standing payment =
        story.steps().stream()
            .filter(step -> step.step().equals(Route.PAYMENT))
            .filter(step -> !AttentionRules.settled(story, step))
            .map(step -> step.standing().ofEffect(step.trouble()))
            .findFirst()
            .orElse(Standing.CLOSED);
    boolean forward = story.status() == Status.PENDING;
    MoneyState taken = forward ? HELD : OWED;
    Balance balance = Balance.of(story);
    if (story.context().mode().manual()) {
      return balance.charged() > balance.refunded() ? taken : NONE;
    }
    return switch (payment) {
      case DONE, UNDOING, STUCK -> balance.authorised() > 0 ? NONE : taken;
      case WORKING, AWAITING -> forward ? NONE : IN_DOUBT;
      case IN_DOUBT -> IN_DOUBT;
      case CLOSED -> NONE;
    };
  }

  /**
   * The money that a wait holds up, which includes what is disputed if a person must see to that.
   */
  public static long behind(OrderStory story, StepState wait) {
    boolean disputed =
        wait.step().equals(Route.PAYMENT)
            && wait.standing() == Standing.STUCK
            && story.stuck().stream().anyMatch(step -> Part.PROVIDER.equals(step.part()));
    return amountOf(story) + (disputed ? Balance.of(story).disputed() : 0);
  }

  /** How much of an open order's money is in that state. */
  public static long amountOf(OrderStory story) {
    Parts parts = story.parts();
    if (parts == null) {
      return story.context().amount();
    }
    if (story.status().sold()) {
      return parts.changes().stream()
          .filter(change -> PartWork.unpaid(parts, change))
          .mapToLong(Change::amount)
          .sum();
    }
    Balance balance = Balance.of(story);
    return balance.charged() == 0
        ? story.context().amount()
        : Math.max(0, balance.charged() - balance.refunded() - balance.disputed());
  }
}
