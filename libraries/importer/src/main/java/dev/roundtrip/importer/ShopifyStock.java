package dev.roundtrip.importer;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The counts in Shopify's inventory export, and in its product export. */
final class ShopifyStock implements StockLayout {
  private static final Column NEW_COUNT = Column.named("On hand (new)").holding("onHand");
  private static final Column COUNT =
      Column.named(
              "On hand (current)",
              "On hand",
              "Variant Inventory Qty",
              "Inventory quantity",
              "On hand (new)")
          .holding("onHand");
  private static final Column TRACKER =
      Column.named("Variant Inventory Tracker", "Inventory tracker");
  private static final Column POLICY =
      Column.named("Variant Inventory Policy", "Continue selling when out of stock");
  private static final Pattern FAMILIAR =
      Pattern.compile(
          "not editable|metafields|google shopping|online store|^unit price|^variant (?!inv)"
              + "|^(incoming|unavailable|committed|available)$");

  @Override
  public List<List<Column>> signatures() {
    return List.of(
        List.of(ShopifyProducts.HANDLE, sku(), COUNT),
        List.of(sku(), COUNT, TRACKER),
        List.of(sku(), Column.named("On hand (new)")));
  }

  @Override
  public Column sku() {
    return ShopifyProducts.SKU;
  }

  @Override
  public List<Column> columns() {
    return List.of(ShopifyProducts.HANDLE, sku(), COUNT, NEW_COUNT, TRACKER, POLICY);
  }

  @Override
  public boolean isFamiliar(String words) {
    return FAMILIAR.matcher(words).find();
  }

  @Override
  public Optional<Remark> passOver(Table table, Row row, String sku) {
    if (isUntracked(table, row)) {
      return Optional.empty();
    }
    if (!row.has(countIn(row))) {
      return Optional.of(ImportPhrases.NO_COUNT.with(sku));
    }
    return Column.key(row.text(countIn(row))).equals("notstocked")
        ? Optional.of(ImportPhrases.NOT_STOCKED.with(sku))
        : Optional.empty();
  }

  @Override
  public @Nullable Long onHand(Table table, Row row) {
    return isUntracked(table, row) ? null : row.wholeNumber(countIn(row));
  }

  /** The export leaves the new count empty, for whoever counts to fill in. */
  @Override
  public Column countIn(Row row) {
    return row.has(NEW_COUNT) ? NEW_COUNT : COUNT;
  }

  @Override
  public boolean takesBackOrders(Row row) {
    return Set.of("continue", "true").contains(Column.key(row.optionalText(POLICY).orElse("")));
  }

  private static boolean isUntracked(Table table, Row row) {
    return table.has(TRACKER) && !row.has(TRACKER);
  }
}
