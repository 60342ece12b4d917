package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A stored set of ids that come and go. They are stored in pages, in the order of their coming:
 * orders that arrive together mostly end together, so one write serves dozens of them.
 */
final class OpenIds {
  static final String TABLE = "open";

  private static final StoredType<Page> OPEN_TABLE = StoredType.of(TABLE, Page.class);
  private static final int IDS_A_PAGE = 64;

  /** The table holds this very set until the commit, and writes it as it stands then. */
  record Page(long number, @JsonDeserialize(as = LinkedHashSet.class) Set<String> ids) {}

  private final StateTable<Page> pages;
  private final Map<String, Page> pageOf = new HashMap<>();
  private Page newest;
  private int room;

  OpenIds(PartitionState partition) {
    pages = partition.table(OPEN_TABLE);
    long last = 0;
    for (var stored : pages.scan("", null, Integer.MAX_VALUE)) {
      Page page = stored.getValue();
      page.ids().forEach(id -> pageOf.put(id, page));
      last = Math.max(last, page.number());
    }
    newest = new Page(last, Set.of());
  }

  static Set<String> in(TableStore store) {
    Set<String> ids = new LinkedHashSet<>();
    try (var pages = store.range(TABLE + '/', TABLE + '0')) {
      pages.forEachRemaining(page -> ids.addAll(OPEN_TABLE.read(page.value).ids()));
    }
    return ids;
  }

  Set<String> all() {
    return pageOf.keySet();
  }

  /** The id must not be in the set. */
  void add(String id) {
    if (room == 0) {
      newest = new Page(newest.number() + 1, new LinkedHashSet<>());
      room = IDS_A_PAGE;
    }
    room--;
    newest.ids().add(id);
    pageOf.put(id, newest);
    save(newest);
  }

  /** The id must be in the set. */
  void remove(String id) {
    Page page = requireNonNull(pageOf.remove(id));
    page.ids().remove(id);
    save(page);
  }

  private void save(Page page) {
    String key = Long.toString(page.number());
    if (page.ids().isEmpty()) {
      pages.delete(key);
    } else {
      pages.putAway(key, page);
    }
  }
}
