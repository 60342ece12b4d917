package dev.roundtrip.importer.orders;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.importer.orders.OrderFile.Skipped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What became of a file's orders, whether this run placed them or an earlier one did. Its fields
 * are the command's JSON.
 */
@JsonAutoDetect(fieldVisibility = Visibility.ANY)
public final class ImportReport {

  /** An order that failed or was refused. */
  public record Trouble(String orderId, String reason) {}

  private long placed;
  private long alreadyPlaced;
  private long completed;
  private long failed;
  private long cancelled;

  /** Placed but not ended, or not reached, when the import stopped waiting. */
  private long unfinished;

  /** Of the completed orders, as are the three sums of money. */
  private long units;

  private final Map<String, Long> charged = new TreeMap<>();
  private final Map<String, Long> authorised = new TreeMap<>();
  private final Map<String, Long> paidElsewhere = new TreeMap<>();
  private final List<Skipped> skipped;
  private final List<Trouble> failures = new ArrayList<>();
  private final List<Trouble> refused = new ArrayList<>();

  ImportReport(OrderFile file) {
    this.skipped = file.skipped();
    this.unfinished = file.saleIds().size();
  }

  void accepted(boolean earlier) {
    if (earlier) {
      alreadyPlaced++;
    } else {
      placed++;
    }
  }

  void turnedAway(String orderId, String reason) {
    unfinished--;
    refused.add(new Trouble(orderId, reason.intern()));
  }

  void ended(OrderView order, Function<OrderView, String> explain) {
    unfinished--;
    if (order.status().succeeded()) {
      completed++;
      units += order.units();
      sumFor(order).merge(order.currency(), order.amount(), Math::addExact);
    } else if (order.status() == OrderStatus.CANCELLED) {
      cancelled++;
    } else {
      failed++;
      failures.add(new Trouble(order.orderId(), explain.apply(order).intern()));
    }
  }

  private Map<String, Long> sumFor(OrderView order) {
    if (order.paidWithoutProvider()) {
      return paidElsewhere;
    }
    return order.money().authorised() > 0 ? authorised : charged;
  }

  /** Whether the service took every order, and each has ended one way or the other. */
  public boolean allEnded() {
    return unfinished == 0 && refused.isEmpty();
  }

  public long placed() {
    return placed;
  }

  public long alreadyPlaced() {
    return alreadyPlaced;
  }

  public long completed() {
    return completed;
  }

  public long failed() {
    return failed;
  }

  public long cancelled() {
    return cancelled;
  }

  public long unfinished() {
    return unfinished;
  }

  public long units() {
    return units;
  }

  public Map<String, Long> charged() {
    return charged;
  }

  public Map<String, Long> authorised() {
    return authorised;
  }

  public Map<String, Long> paidElsewhere() {
    return paidElsewhere;
  }

  public List<Skipped> skipped() {
    return skipped;
  }

  public List<Trouble> failures() {
    return failures;
  }

  public List<Trouble> refused() {
    return refused;
  }
}
