package dev.roundtrip.console.remote;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inventory service. */
public final class Inventory {
  /** One SKU's stock. */
  public record Level(
      String sku,
      boolean tracked,
      long onHand,
      long available,
      long confirming,
      long confirmed,
      @JsonProperty("short") long shortBy) {}

  /** Some SKUs, and where the list goes on. */
  public record Listing(List<Level> stock, @Nullable String next) {}

  /** One warehouse's units. */
  public record Warehouse(
      String warehouse, long skus, long onHand, long confirming, long confirmed) {}

  /** Every warehouse. */
  public record Totals(List<Warehouse> warehouses) {
    public long confirming() {
      return warehouses.stream().mapToLong(Warehouse::confirming).sum();
    }

    public long confirmed() {
      return warehouses.stream().mapToLong(Warehouse::confirmed).sum();
    }
  }

  private final Remote remote;

  Inventory(Remote remote) {
    this.remote = remote;
  }

  public Fetch<Totals> totals() {
    return remote.get("/status/stock", Totals.class);
  }

  public Fetch<Listing> list(String warehouse, String prefix, String after, int limit) {
    return remote.get(
        Urls.of("/stock", "warehouse", warehouse, "prefix", prefix, "after", after, "limit", limit),
        Listing.class);
  }

  public Fetch<Level> level(String warehouse, String sku) {
    return remote.get(Urls.of("/stock/" + Urls.escape(sku), "warehouse", warehouse), Level.class);
  }

  /** Takes effect once for each id. */
  public Level adjust(String warehouse, String sku, String id, long change, String reason) {
    String path = Urls.of("/stock/" + Urls.escape(sku) + "/adjustments", "warehouse", warehouse);
    return remote
        .send(
            HttpMethod.POST,
            path,
            Map.of("id", id, "change", change, "reason", reason),
            Level.class)
        .get();
  }
}
