package dev.roundtrip.schemas;

import dev.roundtrip.avro.OrderLine;
import java.util.ArrayList;
import java.util.List;

/**
 * So many units of one SKU.
 *
 * @param goods false for postage and fees, which hold no stock and are not shipped
 */
public record Line(String sku, long quantity, boolean goods) {
  public Line {
    if (quantity <= 0) {
      throw new IllegalArgumentException("quantity " + quantity + " is not positive");
    }
  }

  public static Line of(String sku, long quantity) {
    return new Line(sku, quantity, true);
  }

  public static List<Line> fromAvro(List<OrderLine> lines) {
    List<Line> result = new ArrayList<>(lines.size());
    lines.forEach(line -> result.add(new Line(line.getSku(), line.getQuantity(), line.getGoods())));
    return result;
  }

  public static List<OrderLine> toAvro(List<Line> lines) {
    List<OrderLine> result = new ArrayList<>(lines.size());
    lines.forEach(line -> result.add(new OrderLine(line.sku, line.quantity, line.goods)));
    return result;
  }
}
