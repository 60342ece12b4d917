package dev.roundtrip.importer;

import static dev.roundtrip.importer.WooCommerceProducts.IN_STOCK;
import static dev.roundtrip.importer.WooCommerceProducts.SKU;
import static dev.roundtrip.importer.WooCommerceProducts.TYPE;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The counts in WooCommerce's product export. An empty count means that stock is not managed. */
final class WooCommerceStock implements StockLayout {
  private static final Column COUNT = Column.named("Stock", "在庫").holding("onHand");
  private static final Column BACK_ORDERS = Column.named("Backorders allowed?");
  private static final Pattern NEVER_SHIPPED =
      Pattern.compile("(?i)(variable|grouped|external)\\b.*");
  private static final Pattern FAMILIAR =
      Pattern.compile("^(meta|メタ|attribute|download) |在庫切れ|低在庫|在庫不足");

  @Override
  public List<List<Column>> signatures() {
    return List.of(List.of(TYPE, SKU, IN_STOCK, COUNT));
  }

  @Override
  public Column sku() {
    return SKU;
  }

  @Override
  public List<Column> columns() {
    return List.of(TYPE, SKU, IN_STOCK, COUNT, BACK_ORDERS);
  }

  @Override
  public boolean isFamiliar(String words) {
    return FAMILIAR.matcher(words).find();
  }

  @Override
  public Optional<Remark> passOver(Table table, Row row, String sku) {
    if (row.has(COUNT)) {
      return row.text(COUNT).equalsIgnoreCase("parent")
          ? Optional.of(ImportPhrases.COUNTED_BY_PARENT.with(sku))
          : Optional.empty();
    }
    return row.optionalText(TYPE)
        .filter(NEVER_SHIPPED.asMatchPredicate())
        .map(type -> ImportPhrases.NO_COUNT.with(sku));
  }

  @Override
  public @Nullable Long onHand(Table table, Row row) {
    if (row.has(COUNT)) {
      return row.wholeNumber(COUNT);
    }
    return row.text(IN_STOCK).equalsIgnoreCase("backorder") || row.flag(IN_STOCK)
        ? null
        : Long.valueOf(0);
  }

  @Override
  public Column countIn(Row row) {
    return COUNT;
  }

  @Override
  public boolean takesBackOrders(Row row) {
    return Set.of("1", "notify").contains(row.optionalText(BACK_ORDERS).orElse(""));
  }
}
