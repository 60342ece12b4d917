package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.ReadOptions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file of orders does not say of itself.
 *
 * @param currency the currency of orders that name none
 * @param notGoods codes for postage and fees, which hold no stock
 * @param paid whether to take the paid orders, in place of those that are to be charged
 */
public record OrderFileFormat(
    ReadOptions table, @Nullable String currency, Set<String> notGoods, boolean paid) {
  /** Of a file whose unpaid orders are to be charged. */
  public OrderFileFormat(ReadOptions table, @Nullable String currency, Set<String> notGoods) {
    this(table, currency, notGoods, false);
  }

  public OrderFileFormat ofPaidOrders() {
    return new OrderFileFormat(table, currency, notGoods, true);
  }
}
