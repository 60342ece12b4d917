package dev.roundtrip.importer;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.base.Texts;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of products. Only the columns asked for become facts: a shop's export also holds its
 * costs and suppliers, and the model would pass those on to customers.
 */
public final class ProductFile {
  private static final Column ID = Column.named("productId", "id", "商品ID");
  private static final Column SKU = Column.named("sku", "StockCode", "商品コード", "品番");
  private static final Column TITLE = Column.named("title", "name", "productName", "商品名");
  private static final Column FACTS =
      Column.named("facts", "description", "商品説明", "商品説明(詳細)", "説明");

  private record Seen(long line, int content) {}

  private final Table table;
  private final List<Column> moreFacts;

  public ProductFile(Path file, ReadOptions options, List<String> moreFacts) {
    this.moreFacts = moreFacts.stream().map(name -> Column.named(name)).toList();
    this.table =
        Table.openAny(
            file,
            options,
            Stream.of(
                    List.of(ID, TITLE),
                    List.of(ID, FACTS),
                    List.of(SKU, TITLE),
                    List.of(SKU, FACTS))
                .map(layout -> Stream.concat(layout.stream(), this.moreFacts.stream()).toList())
                .toList());
  }

  /**
   * Passes each product once, and returns how many there are. A field is null if the file has no
   * column for it, and empty if its cell is.
   */
  public int forEach(Consumer<Product> action) {
    Map<String, Seen> seen = new HashMap<>();
    table.forEach(
        row -> {
          Product product = read(row);
          Seen earlier =
              seen.putIfAbsent(product.productId(), new Seen(row.line(), product.hashCode()));
          if (earlier == null) {
            action.accept(product);
          } else if (earlier.content() != product.hashCode()) {
            throw row.invalid(
                "%s is described differently on line %d. Keep one of the rows"
                    .formatted(product.productId(), earlier.line()));
          }
        });
    return seen.size();
  }

  private Product read(Row row) {
    Stream<String> more =
        moreFacts.stream().filter(row::has).map(column -> column + ": " + row.text(column));
    String facts =
        Stream.concat(row.optionalText(FACTS).stream(), more).collect(Collectors.joining("\n"));
    String title = row.optionalText(TITLE).orElse("");
    return new Product(
        Ids.checked(row, "the id", row.id(table.has(ID) ? ID : SKU)),
        field(row, TITLE, title, Product.MAX_TITLE_LENGTH),
        field(row, FACTS, facts, Product.MAX_FACTS_LENGTH),
        field(row, SKU, row.has(SKU) ? row.id(SKU) : "", Texts.MAX_ID_LENGTH));
  }

  private @Nullable String field(Row row, Column column, String text, int maxLength) {
    if (text.codePointCount(0, text.length()) > maxLength) {
      throw row.invalid(column, "has more than %,d characters".formatted(maxLength));
    }
    return text.isEmpty() && !table.has(column) ? null : text;
  }
}
