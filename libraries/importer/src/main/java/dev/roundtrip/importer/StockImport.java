package dev.roundtrip.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.stock.CountsTaken;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockCount;
import dev.roundtrip.api.stock.StockCounts;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.base.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became of a file's counts. Its components are the command's JSON.
 *
 * @param skus how many counts were taken, or would be
 * @param leftShort the SKUs of which orders hold more than was counted
 */
public record StockImport(
    boolean dryRun,
    long skus,
    long units,
    long untracked,
    List<Refusal> refused,
    @JsonProperty("short") List<Shortage> leftShort) {

  private static final String STAGE = "Setting stock";

  /**
   * One is booked while the next are written and parsed. No SKU is in two of them, so their order
   * does not matter. More would only make the warehouse's orders wait longer.
   */
  private static final int BATCHES_AT_ONCE = 3;

  /** Leaves room for one more count under the 2 MB that a request may have. */
  private static final int MAX_BATCH_BYTES = 2_000_000;

  private static final int MAX_BYTES_BESIDE_SKU = 100;
  private static final int MAX_BYTES_PER_CHAR = 6;

  /** A count that the service did not take. */
  public record Refusal(String sku, String warehouse, String reason) {}

  /** How many units orders hold that the shelf does not have. */
  public record Shortage(String sku, String warehouse, long units) {}

  private record CountResult(@Nullable StockView stock, String refusal) {}

  /** Loads what writes a batch and reads its answer, which takes a new process a while. */
  public static void warmUp() {
    Json.bytes(new StockCounts(List.of(StockCount.UNTRACKED.named(""))));
    Json.read(Json.bytes(new CountsTaken("", 0, List.of())), CountsTaken.class);
  }

  /** Adds the counts up, and calls nobody. */
  public static StockImport dryRun(List<Count> counts) {
    return of(true, counts, List.of(), List.of());
  }

  /** Sets stock to the counts. One count's refusal does not stop the others. */
  public static StockImport run(List<Count> counts, Client inventory, ImportProgress progress) {
    List<Count> taken = new ArrayList<>();
    List<Refusal> refused = new ArrayList<>();
    List<StockView> levels = new ArrayList<>();
    List<Count> oneByOne = new ArrayList<>();
    ConcurrentCalls.each(
        batchesOf(counts),
        BATCHES_AT_ONCE,
        batch -> sendAll(batch, inventory),
        (batch, answer) -> {
          if (answer.isPresent()) {
            taken.addAll(batch);
            levels.addAll(answer.get().leftShort());
            progress.show(STAGE, taken.size(), counts.size());
          } else {
            // A batch is refused whole, so its counts go one by one to find those at fault.
            oneByOne.addAll(batch);
          }
        });
    ConcurrentCalls.each(
        oneByOne,
        count -> send(count, inventory),
        (count, answer) -> {
          if (answer.stock() == null) {
            refused.add(new Refusal(count.sku(), count.warehouse(), answer.refusal()));
          } else {
            taken.add(count);
            levels.add(answer.stock());
          }
          progress.show(STAGE, (long) taken.size() + refused.size(), counts.size());
        });
    List<Shortage> leftShort =
        levels.stream()
            .filter(level -> level.shortBy() > 0)
            .map(level -> new Shortage(level.sku(), level.warehouse(), level.shortBy()))
            .toList();
    return of(false, taken, refused, leftShort);
  }

  /**
   * Each batch is of one warehouse, and fits into a request. Its SKUs are neighbours in the
   * service's sorted store, which then reads and writes them far faster.
   */
  static List<List<Count>> batchesOf(List<Count> counts) {
    List<List<Count>> batches = new ArrayList<>();
    for (List<Count> ofWarehouse :
        counts.stream()
            .sorted((one, other) -> one.sku().compareTo(other.sku()))
            .collect(groupingBy(Count::warehouse, LinkedHashMap::new, toList()))
            .values()) {
      List<Count> batch = new ArrayList<>();
      batches.add(batch);
      int bytes = 0;
      for (Count count : ofWarehouse) {
        if (batch.size() == StockApi.MAX_COUNTS || bytes > MAX_BATCH_BYTES) {
          batch = new ArrayList<>();
          batches.add(batch);
          bytes = 0;
        }
        batch.add(count);
        bytes += MAX_BYTES_BESIDE_SKU + MAX_BYTES_PER_CHAR * count.sku().length();
      }
    }
    return batches;
  }

  private static Optional<CountsTaken> sendAll(List<Count> batch, Client inventory) {
    StockCounts body =
        new StockCounts(batch.stream().map(count -> count.body().named(count.sku())).toList());
    try {
      return Optional.of(
          inventory.call(
              StockApi.SET_MANY.with(body).where(StockApi.WAREHOUSE, batch.get(0).warehouse())));
    } catch (RefusedException e) {
      if (e.status() == 409) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static CountResult send(Count count, Client inventory) {
    try {
      return new CountResult(inventory.call(count.call()), "");
    } catch (RefusedException e) {
      // While an upgrade is under way, no count may expect anything, which is no fault of this one.
      if (e.status() == 409 && (count.expected() == null || e.field().isPresent())) {
        return new CountResult(null, requireNonNull(e.getMessage()));
      }
      throw e;
    }
  }

  private static StockImport of(
      boolean dryRun, List<Count> taken, List<Refusal> refused, List<Shortage> leftShort) {
    return new StockImport(
        dryRun,
        taken.size(),
        taken.stream().mapToLong(count -> requireNonNullElse(count.onHand(), 0L)).sum(),
        taken.stream().filter(count -> count.onHand() == null).count(),
        refused,
        leftShort);
  }
}
