package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.IndexEntry;
import dev.roundtrip.order.rules.IndexPage;
import dev.roundtrip.order.rules.IndexProbe;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A line for each {@link OrderStory#resting resting} order, the newest first, in pages. A search
 * scans the pages, and so reads one record for dozens of orders. Orders that end together share one
 * write, where an index of n-grams would take a dozen for each.
 *
 * <p>A page is stored under the place of its last order, and a hash of that place says whether a
 * page ends there. So the same orders always give the same pages, in whatever order they came.
 */
final class OrderIndex {
  private static final StoredType<IndexPage> PAGE_TABLE = StoredType.of("index", IndexPage.class);
  private static final StoredType<Summary> SUMMARY_TABLE =
      StoredType.of("index-summary", Summary.class);

  /** One place in 2 to this power ends a page. Stored pages depend on it. */
  private static final int PAGE_BITS = 6;

  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int KEYS_IN_MEMORY = 1024;
  private static final int PAGES_IN_MEMORY_BYTES = 1024 * 1024;
  private static final int PAGES_A_SCAN = 128;

  /** A page's statuses and warehouses, so that a list of a rare one need not read the page. */
  record Summary(List<String> kinds) {}

  private final StateTable<IndexPage> pages;
  private final StateTable<Summary> summaries;

  /** The keys of the first pages, with no gap. They spare a new order a scan of the store. */
  private final NavigableSet<String> firstKeys = new TreeSet<>(Keys.ORDER);

  OrderIndex(PartitionState partition) {
    this.pages = partition.table(PAGE_TABLE).keeping(PAGES_IN_MEMORY_BYTES);
    this.summaries = partition.table(SUMMARY_TABLE).keeping(PAGES_IN_MEMORY_BYTES);
  }

  /** Gives the order its line, or takes it away if the order is under way again. */
  void update(OrderStory story) {
    String place = OrderBook.placeOf(story);
    IndexEntry entry = story.resting() ? IndexEntry.of(place, story) : null;
    String key = keyOfPageWith(place);
    IndexPage.Cut cut = page(key).cutAt(place, Keys.ORDER);
    if (cut.holds(entry)) {
      return;
    }
    if (entry == null && key.equals(place)) {
      write(key, IndexPage.EMPTY);
      firstKeys.remove(key);
      String next = keyOfPageWith(place);
      write(next, new IndexPage(cut.before() + page(next).lines()));
    } else if (entry != null && endsPage(place) && !key.equals(place)) {
      write(place, cut.endingWith(entry));
      write(key, new IndexPage(cut.after()));
      remember(place);
    } else if (cut.own().isEmpty() && summarises(key, entry)) {
      pages.put(key, cut.with(entry));
    } else {
      write(key, cut.with(entry));
    }
  }

  /** Reads on to the first page that has anything for the probe, or for a scan's length. */
  Stretch after(String place, IndexProbe probe) {
    List<Map.Entry<String, Summary>> next = summaries.scan("", place, PAGES_A_SCAN);
    for (int at = 0; at < next.size(); at++) {
      String key = next.get(at).getKey();
      List<String> found =
          probe.wantsAnyOf(next.get(at).getValue().kinds()) ? probe.placesIn(page(key)) : List.of();
      if (!found.isEmpty() || at + 1 == PAGES_A_SCAN) {
        return new Stretch(found, key, at + 1);
      }
    }
    return new Stretch(List.of(), Stretch.END, next.size());
  }

  private static boolean endsPage(String place) {
    return (place.hashCode() * GOLDEN_RATIO) >>> (Integer.SIZE - PAGE_BITS) == 0;
  }

  private boolean summarises(String key, @Nullable IndexEntry entry) {
    return entry != null
        && summaries.get(key).filter(known -> known.kinds().containsAll(entry.kinds())).isPresent();
  }

  private IndexPage page(String key) {
    return pages.get(key).orElse(IndexPage.EMPTY);
  }

  private void write(String key, IndexPage page) {
    if (page.equals(IndexPage.EMPTY)) {
      pages.delete(key);
      summaries.delete(key);
    } else {
      pages.put(key, page);
      summaries.put(key, new Summary(page.kinds()));
    }
  }

  private String keyOfPageWith(String place) {
    if (firstKeys.isEmpty()) {
      firstKeys.addAll(keysAfter("", KEYS_IN_MEMORY));
    }
    String known = firstKeys.ceiling(place);
    if (known != null) {
      return known;
    }
    return summaries.get(place).isPresent() ? place : keysAfter(place, 1).get(0);
  }

  /** The oldest orders are on a page that no order ends. */
  private List<String> keysAfter(String place, int limit) {
    List<String> keys = summaries.scan("", place, limit).stream().map(Map.Entry::getKey).toList();
    return keys.isEmpty() ? List.of(Stretch.END) : keys;
  }

  private void remember(String key) {
    if (firstKeys.higher(key) != null && firstKeys.add(key) && firstKeys.size() > KEYS_IN_MEMORY) {
      firstKeys.pollLast();
    }
  }
}
