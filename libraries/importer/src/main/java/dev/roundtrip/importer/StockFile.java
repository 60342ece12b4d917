package dev.roundtrip.importer;

import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Findings;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import dev.roundtrip.tables.UnreadColumns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of stock counts, read whole. */
public final class StockFile {
  private static final Column WAREHOUSE = Column.named("warehouse", "倉庫");
  private static final Column TRACKED = Column.named("tracked");
  private static final Column LOCATION = Column.named("Location", "ロケーション", "場所");
  private static final Column TITLE = Column.named("Title", "Name", "Handle", "名前");

  /** The most particular first. */
  private static final List<StockLayout> LAYOUTS =
      List.of(new WooCommerceStock(), new ShopifyStock(), new StockLayout.Own());

  /** Names for another count, a change to it, its unit, or its place. */
  private static final Pattern MATTERS =
      Pattern.compile(
          "\\b(on ?hand|qty|quantity|stock|inventory|count|counted|actual|physical|adjust\\w*|change"
              + "|delta|track|tracked|uom|unit of measure|(pack|case) size|warehouse|site|store"
              + "|branch|depot)\\b|在庫|数量|実数|棚卸|増減|入数|倉庫|拠点|店舗");

  private static final Pattern HARMLESS =
      Pattern.compile(
          "\\b(min\\w*|max\\w*|low|re ?order|safety|value|cost|price|date|at|by|url|notes?|available"
              + "|reserved|committed|incoming|previous|old)\\b|金額|単価|日$|安全|発注|引当|前回");

  private record Shelf(String warehouse, String location, String sku) {}

  /** The count is null if several rows of an export share the SKU. */
  private record Counted(long line, @Nullable Count count) {}

  private final Table table;
  private final StockLayout layout;
  private final String usualWarehouse;
  private final boolean hasLocations;
  private final UnreadColumns unread;
  private final Map<Shelf, Counted> shelves = new LinkedHashMap<>();
  private final Set<String> locations = new LinkedHashSet<>();

  private StockFile(Table table, String usualWarehouse) {
    this.table = table;
    this.usualWarehouse = usualWarehouse;
    this.layout =
        LAYOUTS.stream()
            .filter(candidate -> candidate.signatures().stream().anyMatch(table::hasAll))
            .findFirst()
            .orElseThrow();
    // Beside a warehouse, a location is a place within it.
    this.hasLocations = table.has(LOCATION) && !table.has(WAREHOUSE);
    List<Column> read = new ArrayList<>(layout.columns());
    read.addAll(List.of(WAREHOUSE, TRACKED, hasLocations ? LOCATION : WAREHOUSE));
    this.unread =
        new UnreadColumns(
            table,
            read,
            layout::isFamiliar,
            words -> MATTERS.matcher(words).find() && !HARMLESS.matcher(words).find());
  }

  /** {@code usualWarehouse} is for the rows that name none. */
  public static StockFile read(Path path, ReadOptions options, String usualWarehouse) {
    List<List<Column>> signatures = new ArrayList<>();
    // Our own goes first here, so that it is the one described when none fits at all.
    LAYOUTS.forEach(layout -> signatures.addAll(0, layout.signatures()));
    List<Column> fields = List.of(StockLayout.Own.SKU, StockLayout.Own.ON_HAND, WAREHOUSE, TRACKED);
    StockFile file =
        new StockFile(Table.openAny(path, options, fields, signatures), usualWarehouse);
    file.readRows();
    return file;
  }

  public List<Count> counts() {
    return shelves.values().stream().map(Counted::count).filter(Objects::nonNull).toList();
  }

  public Findings notes() {
    return table.notes();
  }

  private void readRows() {
    table.scan(this::take, List.of(this::warehouse, this::checkCount));
    if (locations.size() > 1) {
      table.fault(
          ImportPhrases.SEVERAL_LOCATIONS.with(Row.listed(locations), table.nameOf(LOCATION)));
    } else if (locations.size() == 1 && !locations.contains("")) {
      notes().add(ImportPhrases.ONE_LOCATION.with(Row.listed(locations), usualWarehouse));
    }
    table.refuseIfFaulty();
    if (table.has(WAREHOUSE) && !shelves.isEmpty()) {
      // Main is another warehouse than main, which only the user can know to be a slip.
      List<String> warehouses = shelves.keySet().stream().map(Shelf::warehouse).distinct().toList();
      notes().add(ImportPhrases.WAREHOUSES.with(Row.listed(warehouses)));
    }
    unread.note();
  }

  private void take(Row row) {
    if (layout.isExport() && !row.has(layout.sku())) {
      row.note(ImportPhrases.NO_SKU.with(Row.shortened(nameOf(row), 40)));
      return;
    }
    String sku = Ids.of(row, layout.sku(), "sku", layout.isExport());
    Optional<Remark> passedOver = passOver(row, sku);
    if (passedOver.isPresent()) {
      row.note(passedOver.get());
      return;
    }
    unread.thatMatterIn(row).keySet().forEach(name -> unread.refuse(row.line(), name));
    String location = hasLocations ? row.optionalText(LOCATION).orElse("") : "";
    locations.add(location);
    Count count = new Count(warehouse(row), sku, onHand(row, sku));
    Shelf shelf = new Shelf(count.warehouse(), location, sku);
    Counted earlier = shelves.putIfAbsent(shelf, new Counted(row.line(), count));
    if (earlier == null) {
      return;
    }
    // Two counts of one SKU may be a correction, or two shelves to add up.
    if (!layout.isExport()) {
      throw row.invalid(layout.sku(), ImportPhrases.COUNTED_TWICE.with(earlier.line()));
    }
    shelves.put(shelf, new Counted(earlier.line(), null));
    row.note(ImportPhrases.SHARED_SKU.with(sku, earlier.line()));
  }

  private static String nameOf(Row row) {
    return row.optionalText(TITLE).or(() -> row.optionalText(ShopifyProducts.HANDLE)).orElse("");
  }

  private Optional<Remark> passOver(Row row, String sku) {
    return isUntracked(row) ? Optional.empty() : layout.passOver(table, row, sku);
  }

  private void checkCount(Row row) {
    if (passOver(row, "").isEmpty()) {
      onHand(row, "");
    }
  }

  private String warehouse(Row row) {
    return row.has(WAREHOUSE)
        ? Ids.of(row, WAREHOUSE, "warehouse", false).intern()
        : usualWarehouse;
  }

  private static boolean isUntracked(Row row) {
    return row.has(TRACKED) && !row.flag(TRACKED);
  }

  private @Nullable Long onHand(Row row, String sku) {
    Long onHand = isUntracked(row) ? null : layout.onHand(table, row);
    if (onHand == null) {
      return null;
    }
    if (onHand > StockApi.MAX_ON_HAND) {
      throw row.invalid(layout.countIn(row), ImportPhrases.TOO_LARGE.with(StockApi.MAX_ON_HAND));
    }
    if (onHand < 0 && !layout.isExport()) {
      throw row.invalid(layout.countIn(row), ImportPhrases.NEGATIVE.with());
    }
    if (onHand < 0) {
      row.note(ImportPhrases.OVERSOLD.with(sku, onHand));
    }
    if (layout.takesBackOrders(row)) {
      row.note(ImportPhrases.BACK_ORDERS.with(sku));
    }
    return Math.max(0, onHand);
  }
}
