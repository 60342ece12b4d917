package dev.roundtrip.order.rules;

import dev.roundtrip.base.SearchText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query as the index can answer it. It lets through every order that has the status, the
 * warehouse and the id or code that are asked for, and hardly any other.
 */
public final class IndexProbe {
  private final @Nullable SearchText text;
  private final String code;
  private final boolean anyWarehouse;
  private final List<String> kinds;

  public IndexProbe(OrderQuery query) {
    this.text = query.text().orElse(null);
    this.code = IndexEntry.hashed(text == null ? "" : text.bare());
    this.anyWarehouse = query.warehouse().isEmpty();
    this.kinds =
        query.statuses().stream()
            .map(status -> IndexEntry.kind(status, query.warehouse().orElse("")))
            .toList();
  }

  public boolean wantsAnyOf(List<String> present) {
    return present.stream()
        .anyMatch(
            kind ->
                anyWarehouse ? kinds.stream().anyMatch(kind::startsWith) : kinds.contains(kind));
  }

  public List<String> placesIn(IndexPage page) {
    if (text != null && !page.lines().contains(text.bare()) && !page.lines().contains(code)) {
      return List.of();
    }
    return page.entries().filter(this::wants).map(IndexEntry::place).toList();
  }

  private boolean wants(IndexEntry entry) {
    return (text == null
            || entry.terms().contains(code)
            || (entry.terms().contains(text.bare()) && text.isPartOf(entry.orderId())))
        && wantsAnyOf(entry.kinds());
  }
}
