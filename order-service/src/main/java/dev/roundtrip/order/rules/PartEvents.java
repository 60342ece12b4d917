package dev.roundtrip.order.rules;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.avro.ParcelCheckRequested;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.order.rules.OrderStory.Early;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What each event does to an order's {@link Parts}. */
final class PartEvents {
  private PartEvents() {}

  /** Whether the event is kept apart from the checkout's timeline, whose rules never see it. */
  static boolean beyondCheckout(Early news) {
    return news.context().part() != null
        || news.context().share() != null
        || news.entry().aboutShortage();
  }

  /** For an event that is {@link #beyondCheckout}. */
  static Parts after(OrderStory story, Early news) {
    TimelineEntry entry = news.entry();
    Part part = news.context().part();
    String step = entry.writer();
    Parts before = Parts.of(story);
    Series series =
        before
            .series()
            .getOrDefault(
                entry.step(),
                Series.unheard(
                    step,
                    step.equals(Route.ORDER) || step.equals(Route.INVENTORY) ? null : part,
                    entry.time()));
    StoryEvent told =
        new StoryEvent(
            entry, part == null ? null : part.id(), story.timeline().size(), amountOf(news));
    Parts parts =
        before
            .with(entry.step(), series.after(news))
            .withHistory(OrderStory.plus(before.history(), told));
    if (part == null) {
      return parts;
    }
    return switch (step) {
      case Route.ORDER -> afterRequest(parts, part, entry);
      case Route.INVENTORY ->
          changeOf(parts, part)
              .map(change -> parts.with(change.answeredBy(news.context().warehouse())))
              .orElse(parts);
      case Route.SHIPPING -> afterShipping(parts, part, news, story.cause() != null);
      default ->
          part.equals(Part.PROVIDER)
              ? parts.with(parts.payment().afterFinding(entry, news.factOrNone()))
              : parts;
    };
  }

  private static @Nullable Long amountOf(Early news) {
    String step = news.entry().writer();
    if (news.context().part() == null
        || !(step.equals(Route.ORDER) || step.equals(Route.PAYMENT))) {
      return null;
    }
    long amount = news.fact() == null ? news.context().amount() : news.fact().number();
    return amount == 0 ? null : amount;
  }

  private static Parts afterRequest(Parts parts, Part part, TimelineEntry entry) {
    String step = entry.addressedTo();
    if (step == null || entry.is(ParcelCheckRequested.class)) {
      return parts;
    }
    Series series = parts.series(step, part).orElse(Series.unheard(step, part, entry.time()));
    Standing meanwhile = entry.is(LabelRequested.class) ? Standing.WORKING : Standing.UNDOING;
    return parts.with(Parts.seriesName(step, part), series.asked(meanwhile, entry.time()));
  }

  private static Parts afterShipping(Parts parts, Part part, Early news, boolean unwinding) {
    Change change = changeOf(parts, part).orElse(null);
    if (change != null && change.label() != null) {
      // Nobody dispatches a return, so its label follows the carrier.
      LabelState label = change.label().after(news, unwinding);
      return parts.with(change.with(label.gone() && label.live() ? label.dispatched() : label));
    }
    return relabel(parts, part, label -> label.after(news, unwinding));
  }

  /** For an event of the checkout, which buys parcel 1 and can end every parcel. */
  static Parts afterCheckout(
      Parts parts, OrderStory story, TimelineEntry entry, @Nullable Fact fact) {
    if (entry.step().equals(Route.PAYMENT)) {
      return fact == null ? parts : parts.with(parts.payment().afterCheckout(entry, fact));
    }
    if (entry.is(ShipmentArranged.class)) {
      Goods goods = new OrderedGoods(story).shippable();
      LabelState label = LabelState.REQUESTED.arranged(story.context());
      return goods.none()
          ? parts
          : parts.with(new Parcel(Part.FIRST_PARCEL, "", goods, null, null, label));
    }
    if (entry.endsLabel()) {
      return endVoid(relabel(parts, Part.FIRST_PARCEL, LabelState::voided), entry);
    }
    if (entry.is(CancelRefused.class)) {
      return relabel(
          parts, Part.FIRST_PARCEL, label -> label.voidAsked() ? label : label.refusedVoid());
    }
    if (entry.is(Dispatched.class)) {
      return relabel(parts, Part.FIRST_PARCEL, label -> label.live() ? label.dispatched() : label);
    }
    Parts after = parts;
    if (entry.is(OrderCancelled.class) || entry.is(OrderFailed.class)) {
      for (Parcel own : parts.parcels(LabelState::own).toList()) {
        after = after.with(own.with(own.label().voided()));
      }
    }
    return after;
  }

  /** Shipping does not answer a void of parcel 1 that the checkout's own has overtaken. */
  private static Parts endVoid(Parts parts, TimelineEntry end) {
    return parts
        .series(Route.SHIPPING, Part.FIRST_PARCEL)
        .filter(series -> series.standing() == Standing.UNDOING)
        .map(
            series ->
                parts.with(
                    Parts.seriesName(Route.SHIPPING, Part.FIRST_PARCEL), series.closed(end.time())))
        .orElse(parts);
  }

  private static Parts relabel(Parts parts, Part part, UnaryOperator<LabelState> how) {
    return parts
        .parcel(part.number())
        .map(parcel -> parts.with(parcel.with(how.apply(parcel.label()))))
        .orElse(parts);
  }

  private static Optional<Change> changeOf(Parts parts, Part part) {
    return parts.change(part.id()).filter(change -> change.part().equals(part));
  }
}
