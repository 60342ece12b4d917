package dev.roundtrip.order.kafka;

import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Which orders are whose, under a keyed hash of the customer, until each order is erased. */
final class CustomerLinks {
  private static final StoredType<Boolean> CUSTOMER_TABLE =
      StoredType.of("customer", Boolean.class);

  /** One order's link, by its key: the hash, a slash and the order's id. */
  record Link(String key) {
    String orderId() {
      return key.substring(key.indexOf('/') + 1);
    }
  }

  private final StateTable<Boolean> links;
  private final Fingerprints fingerprints;

  CustomerLinks(PartitionState partition, Fingerprints fingerprints) {
    this.links = partition.table(CUSTOMER_TABLE);
    this.fingerprints = fingerprints;
  }

  Link between(String customer, String orderId) {
    return new Link(fingerprints.of(customer) + '/' + orderId);
  }

  void add(Link link) {
    links.putAway(link.key(), true);
  }

  void remove(Link link) {
    links.delete(link.key());
  }

  void removeIf(Predicate<Link> unwanted) {
    links.forEach(
        (key, linked) -> {
          if (unwanted.test(new Link(key))) {
            links.delete(key);
          }
        });
  }

  List<Link> of(String customer) {
    return of(customer, Integer.MAX_VALUE);
  }

  List<Link> of(String customer, int limit) {
    return scan(between(customer, "").key(), "", limit);
  }

  boolean has(Link link) {
    return links.get(link.key()).isPresent();
  }

  List<Link> after(String key, int limit) {
    return scan("", key, limit);
  }

  private List<Link> scan(String start, String after, int limit) {
    return links.scan(start, after, limit).stream().map(Map.Entry::getKey).map(Link::new).toList();
  }
}
