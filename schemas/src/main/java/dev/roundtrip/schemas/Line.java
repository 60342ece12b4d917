package dev.roundtrip.schemas;

import dev.roundtrip.avro.OrderLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * So many units of one SKU.
 *
 * @param goods false for postage and fees, which hold no stock and are not shipped
 * @param warehouse absent for the order's own
 */
public record Line(
    String sku, long quantity, boolean goods, @Since(Part.FORMAT) @Nullable String warehouse) {
  public Line {
    if (quantity <= 0) {
      throw new IllegalArgumentException("quantity " + quantity + " is not positive");
    }
  }

  /** From the order's own warehouse. */
  public Line(String sku, long quantity, boolean goods) {
    this(sku, quantity, goods, null);
  }

  public String warehouseOr(String ordersOwn) {
    return warehouse == null ? ordersOwn : warehouse;
  }

  public Line withQuantity(long other) {
    return new Line(sku, other, goods, warehouse);
  }

  public static Line of(String sku, long quantity) {
    return new Line(sku, quantity, true);
  }

  public static List<Line> fromAvro(List<OrderLine> lines) {
    List<Line> result = new ArrayList<>(lines.size());
    lines.forEach(
        line ->
            result.add(
                new Line(line.getSku(), line.getQuantity(), line.getGoods(), line.getWarehouse())));
    return result;
  }

  public static List<OrderLine> toAvro(List<Line> lines) {
    List<OrderLine> result = new ArrayList<>(lines.size());
    lines.forEach(
        line -> result.add(new OrderLine(line.sku, line.quantity, line.goods, line.warehouse)));
    return result;
  }
}
