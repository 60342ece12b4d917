package dev.roundtrip.importer;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.base.Texts;
import dev.roundtrip.importer.ProductLayout.Description;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Findings;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of products, read whole. Only the columns asked for become facts: a shop's export also
 * holds its costs and suppliers, and the model would pass those on to customers.
 */
public final class ProductFile {
  private record Described(long line, Product product) {}

  private final Table table;
  private final ProductLayout layout;
  private final ProductLayout.Fields fields;
  private final List<Column> moreFacts;
  private final Map<String, Described> products = new LinkedHashMap<>();

  private ProductFile(Table table, ProductLayout layout, List<Column> moreFacts) {
    this.table = table;
    this.layout = layout;
    this.fields = layout.fields();
    this.moreFacts = moreFacts;
  }

  /** {@code moreFacts} are the headers of more columns that customers may be told. */
  public static ProductFile read(Path path, ReadOptions options, List<String> moreFacts) {
    List<Column> more = moreFacts.stream().map(name -> Column.named(name)).toList();
    List<ProductLayout> layouts =
        List.of(new WooCommerceProducts(), new ShopifyProducts(), new ProductLayout.Own());
    List<List<Column>> signatures = new ArrayList<>();
    // Our own goes first here, so that it is the one described when none fits at all.
    layouts.forEach(layout -> signatures.addAll(0, layout.signatures()));
    signatures.replaceAll(columns -> Stream.concat(columns.stream(), more.stream()).toList());
    Table table = Table.openAny(path, options, ProductLayout.Own.FIELDS.all(), signatures);
    ProductLayout layout =
        layouts.stream()
            .filter(candidate -> candidate.signatures().stream().anyMatch(table::hasAll))
            .findFirst()
            .orElseThrow();
    ProductFile file = new ProductFile(table, layout, more);
    if (layout.isExport()) {
      table.survey(layout::survey);
    }
    table.scan(file::take, List.of(row -> file.describe(row, "")));
    table.refuseIfFaulty();
    return file;
  }

  /** A field is null if the file has no column for it, and empty if its cell is. */
  public List<Product> products() {
    return products.values().stream().map(Described::product).toList();
  }

  public Findings notes() {
    return table.notes();
  }

  private void take(Row row) {
    Optional<Remark> passedOver = layout.passOver(row);
    if (passedOver.isPresent()) {
      row.note(passedOver.get());
      return;
    }
    String id = Ids.of(row, idColumn(row), "productId", layout.isExport());
    Product product = describe(row, id);
    Described earlier = products.putIfAbsent(id, new Described(row.line(), product));
    if (earlier == null || earlier.product().equals(product)) {
      return;
    }
    if (!layout.isExport()) {
      throw row.invalid(ImportPhrases.DESCRIBED_TWICE.with(id, earlier.line()));
    }
    if (Objects.equals(earlier.product().title(), product.title())) {
      products.put(id, new Described(earlier.line(), joined(row, earlier.product(), product)));
    } else {
      row.note(ImportPhrases.SHARED_ID.with(id, earlier.line()));
    }
  }

  private Column idColumn(Row row) {
    if (table.has(fields.id())) {
      return fields.id();
    }
    return row.has(fields.sku()) ? fields.sku() : layout.lastResort();
  }

  private Product describe(Row row, String id) {
    Description description = layout.describe(row);
    Stream<String> more =
        moreFacts.stream()
            .flatMap(
                column ->
                    row
                        .optionalText(column)
                        .or(() -> layout.parentOf(row).optionalText(column))
                        .map(text -> column + ": " + text)
                        .stream());
    String sku = row.has(fields.sku()) ? Ids.of(row, fields.sku(), "sku", layout.isExport()) : "";
    return new Product(
        id,
        field(row, fields.title(), description.title(), Product.MAX_TITLE_LENGTH),
        facts(row, Stream.concat(description.facts().stream(), more)),
        field(row, fields.sku(), sku, Texts.MAX_ID_LENGTH));
  }

  /** Two variants under one id. It has the facts of both, and the stock of neither. */
  private Product joined(Row row, Product one, Product other) {
    return new Product(
        one.productId(),
        one.title(),
        facts(
            row,
            Stream.of(one, other)
                .map(Product::facts)
                .filter(Objects::nonNull)
                .flatMap(String::lines)),
        Objects.equals(one.sku(), other.sku()) ? one.sku() : "");
  }

  private @Nullable String facts(Row row, Stream<String> facts) {
    String text =
        facts.filter(fact -> !fact.isEmpty()).distinct().collect(Collectors.joining("\n"));
    return field(row, fields.facts(), text, Product.MAX_FACTS_LENGTH);
  }

  private @Nullable String field(Row row, Column column, String text, int maxLength) {
    if (text.codePointCount(0, text.length()) > maxLength) {
      throw row.invalid(column, ImportPhrases.TOO_LONG.with(maxLength));
    }
    return text.isEmpty() && !table.has(column) ? null : text;
  }
}
