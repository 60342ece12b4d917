package dev.roundtrip.order.rules;

import dev.roundtrip.schemas.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * All that has happened to an order beyond its checkout: see docs/parts.md. It is brought up to
 * date by each event, so no rule has to read the history again.
 *
 * @param parcels oldest first. One whose label was bought again is here twice
 * @param series by name, such as {@code payment.3}
 */
public record Parts(
    List<Parcel> parcels,
    List<Change> changes,
    Map<String, Series> series,
    PaymentFacts payment,
    List<StoryEvent> history) {
  static final Parts NONE = new Parts(List.of(), List.of(), Map.of(), PaymentFacts.NONE, List.of());

  /** An order that has none stored still has the parcel of its checkout's label. */
  public static Parts of(OrderStory story) {
    if (story.parts() != null) {
      return story.parts();
    }
    Parts parts = NONE;
    for (TimelineEntry entry : story.timeline()) {
      parts = PartEvents.afterCheckout(parts, story, entry, null);
    }
    return parts;
  }

  /** Whether anybody has asked for a parcel, a void or a change. */
  boolean divided() {
    return !changes.isEmpty()
        || parcels.stream()
            .anyMatch(each -> !each.part().equals(Part.FIRST_PARCEL) || each.label().voidAsked());
  }

  public int revision() {
    return 1
        + (int)
            changes.stream()
                .filter(each -> each.is(Part.Kind.CANCELLATION) || each.is(Part.Kind.ADDRESS))
                .count();
  }

  /** Each under its latest label. */
  public List<Parcel> currentParcels() {
    Map<String, Parcel> byId = new LinkedHashMap<>();
    parcels.forEach(parcel -> byId.put(parcel.part().id(), parcel));
    return List.copyOf(byId.values());
  }

  Optional<Parcel> parcel(String id) {
    return parcels.stream().filter(each -> each.part().id().equals(id)).reduce((old, last) -> last);
  }

  Optional<Parcel> parcel(int number) {
    return parcels.stream().filter(each -> each.part().number() == number).findFirst();
  }

  Stream<Parcel> parcels(Predicate<LabelState> wanted) {
    return parcels.stream().filter(each -> wanted.test(each.label()));
  }

  boolean anyParcel(Predicate<LabelState> wanted) {
    return parcels(wanted).findAny().isPresent();
  }

  Optional<Change> change(String id) {
    return changes.stream().filter(each -> each.part().id().equals(id)).findFirst();
  }

  Stream<Change> changes(Part.Kind kind) {
    return changes.stream().filter(each -> each.is(kind) && each.counts());
  }

  List<Change> waiting() {
    return changes.stream().filter(Change::waiting).toList();
  }

  static String seriesName(String step, Part part) {
    return step + '.' + part.number();
  }

  public Optional<Series> series(String step, Part part) {
    return Optional.ofNullable(series.get(seriesName(step, part)));
  }

  int lastSequence(String name) {
    Series known = series.get(name);
    return known == null ? 0 : known.sequence();
  }

  /** What a parcel holds, less what waiting cancellations are taking out of it. */
  Goods remainingIn(Parcel parcel) {
    return parcel
        .goods()
        .minus(
            Goods.sum(
                changes(Part.Kind.CANCELLATION)
                    .flatMap(change -> change.waits().stream())
                    .filter(wait -> wait.parcel() == parcel.part().number())
                    .map(Change.Wait::goods)));
  }

  Goods takenBy(Part.Kind kind) {
    return Goods.sum(changes(kind).map(Change::goods));
  }

  /** Those of the ordered units that are neither cancelled nor in a parcel. */
  Goods unpacked(Goods ordered) {
    return ordered
        .minus(takenBy(Part.Kind.CANCELLATION))
        .minus(Goods.sum(parcels(label -> label.live() || label.left()).map(this::remainingIn)));
  }

  /** The goods that somebody still has to pack. */
  public static Goods toPack(OrderStory story, Parts parts, OrderedGoods ordered) {
    return story.status() == Status.COMPLETED ? parts.unpacked(ordered.shippable()) : Goods.NONE;
  }

  Parts with(Parcel parcel) {
    return new Parts(put(parcels, parcel, Parcel::part), changes, series, payment, history);
  }

  Parts with(Change change) {
    return new Parts(parcels, put(changes, change, Change::part), series, payment, history);
  }

  Parts with(String name, Series one) {
    Map<String, Series> all = new TreeMap<>(series);
    all.put(name, one);
    return new Parts(parcels, changes, all, payment, history);
  }

  Parts with(PaymentFacts facts) {
    return new Parts(parcels, changes, series, facts, history);
  }

  Parts withHistory(List<StoryEvent> events) {
    return new Parts(parcels, changes, series, payment, events);
  }

  private static <T> List<T> put(List<T> list, T item, Function<T, Part> partOf) {
    List<T> all = new ArrayList<>(list);
    int at = list.stream().map(partOf).toList().indexOf(partOf.apply(item));
    if (at < 0) {
      all.add(item);
    } else {
      all.set(at, item);
    }
    return Collections.unmodifiableList(all);
  }
}
