package dev.roundtrip.order.rules;

import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.order.rules.OrderStory.StepState;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;

/** What the steps still have to do for an order's parts. */
public final class PartWork {
  private PartWork() {}

  /** Each step with each part that it has not finished, whether or not it has heard of it. */
  static List<StepState> underWay(Parts parts) {
    List<StepState> work = new ArrayList<>();
    parts.series().values().stream()
        .filter(series -> !series.atRest())
        .forEach(series -> work.add(series.state()));
    parts.parcels(LabelState::voiding).forEach(parcel -> addVoid(work, parts, parcel.part()));
    for (Change change : parts.changes()) {
      if (change.waiting()) {
        work.add(
            new StepState(Route.SHIPPING, Standing.WORKING, null, change.since(), change.part()));
      } else if (!change.warehouses().isEmpty()) {
        work.add(
            new StepState(Route.INVENTORY, Standing.UNDOING, null, change.since(), change.part()));
      }
      if (change.label() != null && change.label().voiding()) {
        addVoid(work, parts, change.part());
      }
    }
    return work;
  }

  /** Shipping's last word may be from before it heard of the void. */
  private static void addVoid(List<StepState> work, Parts parts, Part part) {
    parts
        .series(Route.SHIPPING, part)
        .filter(Series::atRest)
        .ifPresent(series -> work.add(series.asked(Standing.UNDOING, series.since()).state()));
  }

  public static ChangeStatus statusOf(Parts parts, Change change) {
    return switch (change.stage()) {
      case ANNOUNCED -> ChangeStatus.ANNOUNCED;
      case FAILED -> ChangeStatus.FAILED;
      case CANCELLED -> ChangeStatus.CANCELLED;
      case WAITING ->
          change.waits().stream()
                  .flatMap(wait -> parts.parcel(wait.parcel()).stream())
                  .anyMatch(parcel -> stuck(parts, Route.SHIPPING, parcel.part()))
              ? ChangeStatus.STUCK
              : ChangeStatus.WORKING;
      case MADE -> {
        if (stuck(parts, Route.PAYMENT, change.part())) {
          yield ChangeStatus.STUCK;
        }
        yield unpaid(parts, change) || !change.warehouses().isEmpty()
            ? ChangeStatus.WORKING
            : ChangeStatus.DONE;
      }
    };
  }

  /** The ids of the parcels whose fate decides the change. */
  public static List<String> awaitedParcels(Parts parts, Change change) {
    return change.waits().stream()
        .flatMap(wait -> parts.parcel(wait.parcel()).stream())
        .map(parcel -> parcel.part().id())
        .toList();
  }

  /** Whether payment has been asked for the change's money, and has not closed it. */
  static boolean unpaid(Parts parts, Change change) {
    return parts
        .series(Route.PAYMENT, change.part())
        .filter(series -> series.standing() != Standing.CLOSED)
        .isPresent();
  }

  /** Whether a caller who asked for the change has nothing more to wait for. */
  public static boolean changeAtRest(OrderStory story, String id) {
    Parts parts = Parts.of(story);
    Change change = parts.change(id).orElse(null);
    if (change == null) {
      // It named every line, and so cancelled the whole order.
      return story.atRest();
    }
    boolean moving =
        statusOf(parts, change) == ChangeStatus.WORKING
            && !(parts.payment().disputeOpen() && unpaid(parts, change));
    boolean labelling =
        change.is(Part.Kind.ADDRESS)
            ? parts.parcels().stream().anyMatch(each -> busy(parts, each.part(), each.label()))
            : change.label() != null && busy(parts, change.part(), change.label());
    return !moving && !labelling;
  }

  /** Likewise for a parcel's label, or its void. */
  public static boolean parcelAtRest(OrderStory story, String id) {
    Parts parts = Parts.of(story);
    return parts.parcel(id).filter(parcel -> busy(parts, parcel.part(), parcel.label())).isEmpty();
  }

  private static boolean busy(Parts parts, Part part, LabelState label) {
    return (label.status() == ParcelStatus.LABELLING || label.voiding())
        && !stuck(parts, Route.SHIPPING, part);
  }

  private static boolean stuck(Parts parts, String step, Part part) {
    return parts.series(step, part).filter(each -> each.standing() == Standing.STUCK).isPresent();
  }
}
