package dev.roundtrip.sandbox.stripe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stripe's lists: newest first, ten to a page unless asked, and a hundred at most. */
final class Pages {
  private static final int USUAL_LIMIT = 10;
  private static final int MAX_LIMIT = 100;

  private Pages() {}

  static Form form(Request request, String... filters) {
    return new Form(
        request,
        Stream.concat(Stream.of("limit", "starting_after", "ending_before"), Stream.of(filters))
            .toArray(String[]::new));
  }

  /**
   * One page of a list.
   *
   * @param olderThan gives the items whose ids sort before one, newest first
   */
  static Reply page(Form form, Function<String, Stream<ObjectNode>> olderThan) {
    int limit =
        form.optional("limit").isEmpty()
            ? USUAL_LIMIT
            : (int) Math.min(form.number("limit"), MAX_LIMIT);
    Stream<ObjectNode> items = olderThan.apply(form.optional("starting_after").orElse("~"));
    Optional<String> endingBefore = form.optional("ending_before");
    if (endingBefore.isEmpty()) {
      List<ObjectNode> found = items.limit(limit + 1L).toList();
      return list(found.subList(0, Math.min(limit, found.size())), found.size() > limit);
    }
    Deque<ObjectNode> nearest = new ArrayDeque<>();
    items
        .takeWhile(item -> item.path("id").asText().compareTo(endingBefore.get()) > 0)
        .forEach(
            item -> {
              nearest.addLast(item);
              if (nearest.size() > limit + 1) {
                nearest.removeFirst();
              }
            });
    boolean more = nearest.size() > limit;
    return list(nearest.stream().skip(more ? 1 : 0).toList(), more);
  }

  private static Reply list(List<ObjectNode> items, boolean more) {
    return Reply.ok(Map.of("object", "list", "data", items, "has_more", more));
  }
}
