package dev.roundtrip.order.rules;

import static java.util.stream.Collectors.joining;

import dev.roundtrip.base.SearchText;
import dev.roundtrip.schemas.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Enough of an order to tell, without reading it, that a search will not find it.
 *
 * @param place where it stands in a list: a time, a slash and its id
 * @param terms its bare id, and then a short hash of each of its codes
 * @param kinds its status with each of its warehouses
 */
public record IndexEntry(String place, String terms, List<String> kinds) {
  private static final List<String> CODES =
      List.of(Context.PAYMENT_ID, Context.PAYMENT_REFERENCE, Context.TRACKING_CODE);

  /** No id holds a control character. */
  static final String BETWEEN_FIELDS = "\t";

  public static IndexEntry of(String place, OrderStory story) {
    return new IndexEntry(
        place,
        SearchText.bare(story.orderId())
            + codesOf(story).map(code -> hashed(SearchText.bare(code))).collect(joining()),
        warehousesOf(story).stream().map(warehouse -> kind(story.status(), warehouse)).toList());
  }

  static IndexEntry parse(String line) {
    List<String> fields = List.of(line.split(BETWEEN_FIELDS, -1));
    return new IndexEntry(fields.get(0), fields.get(1), fields.subList(2, fields.size()));
  }

  String line() {
    return place + BETWEEN_FIELDS + terms + BETWEEN_FIELDS + String.join(BETWEEN_FIELDS, kinds);
  }

  String orderId() {
    return place.substring(place.indexOf('/') + 1);
  }

  static String kind(Status status, String warehouse) {
    return status + " " + warehouse;
  }

  static String hashed(String bareCode) {
    return "=" + Integer.toUnsignedString(bareCode.hashCode(), Character.MAX_RADIX);
  }

  /** Its payment's id or reference, and the tracking code of every label that it has had. */
  static Stream<String> codesOf(OrderStory story) {
    Stream<Map<String, String>> references = Stream.of(story.context().references());
    Parts parts = story.parts();
    if (parts != null) {
      Stream<LabelState> labels =
          Stream.concat(
              parts.parcels().stream().map(Parcel::label),
              parts.changes().stream().flatMap(change -> Stream.ofNullable(change.label())));
      references = Stream.concat(references, labels.map(LabelState::references));
    }
    return references
        .flatMap(known -> CODES.stream().map(known::get))
        .filter(Objects::nonNull)
        .distinct();
  }

  /** Its own, and any other that a line names. */
  static SortedSet<String> warehousesOf(OrderStory story) {
    String own = story.context().warehouse();
    SortedSet<String> warehouses = new TreeSet<>(List.of(own));
    story.lines().forEach(line -> warehouses.add(line.warehouseOr(own)));
    return warehouses;
  }
}
