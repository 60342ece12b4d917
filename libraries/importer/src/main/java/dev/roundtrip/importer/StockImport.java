package dev.roundtrip.importer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.stock.StockView;
import java.util.ArrayList;
import java.util.List;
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

  /** A count that the service did not take. */
  public record Refusal(String sku, String warehouse, String reason) {}

  /** How many units orders hold that the shelf does not have. */
  public record Shortage(String sku, String warehouse, long units) {}

  private record Answer(@Nullable StockView stock, String refusal) {}

  /** Adds the counts up, and calls nobody. */
  public static StockImport dryRun(List<Count> counts) {
    return of(true, counts, List.of(), List.of());
  }

  /** Sets stock to the counts. One count's refusal does not stop the others. */
  public static StockImport run(List<Count> counts, Client inventory, Progress progress) {
    List<Count> taken = new ArrayList<>();
    List<Refusal> refused = new ArrayList<>();
    List<Shortage> leftShort = new ArrayList<>();
    Runnable step = progress.begin("Setting stock", counts.size());
    Calls.each(
        counts,
        count -> send(count, inventory),
        (count, answer) -> {
          StockView stock = answer.stock();
          if (stock == null) {
            refused.add(new Refusal(count.sku(), count.warehouse(), answer.refusal()));
          } else {
            taken.add(count);
            if (stock.shortBy() > 0) {
              leftShort.add(new Shortage(count.sku(), count.warehouse(), stock.shortBy()));
            }
          }
          step.run();
        });
    return of(false, taken, refused, leftShort);
  }

  private static Answer send(Count count, Client inventory) {
    try {
      return new Answer(inventory.call(count.call()), "");
    } catch (RefusedException e) {
      if (e.status() == 409) {
        return new Answer(null, requireNonNull(e.getMessage()));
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
