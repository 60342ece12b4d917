package dev.roundtrip.importer;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;

/** WooCommerce's product export. A variation names its parent, which has the description. */
final class WooCommerceProducts implements ProductLayout {
  static final Column TYPE = Column.named("Type", "タイプ");
  static final Column SKU = Column.named("SKU");
  static final Column IN_STOCK = Column.named("In stock?", "在庫あり");

  private static final Column ID = Column.named("ID");
  private static final Column PARENT = Column.named("Parent", "親");
  private static final Column PUBLISHED = Column.named("Published", "公開済み");
  private static final Column SUMMARY = Column.named("Short description", "簡単な説明").holding("facts");
  private static final Fields FIELDS =
      new Fields(
          ID.holding("productId"),
          SKU,
          Column.named("Name", "名前").holding("title"),
          Column.named("Description", "説明").holding("facts"));

  private final Map<String, Row> parents = new HashMap<>();

  @Override
  public List<List<Column>> signatures() {
    return List.of(
        List.of(TYPE, SKU, FIELDS.title(), IN_STOCK),
        List.of(TYPE, SKU, FIELDS.title(), PUBLISHED, SUMMARY));
  }

  @Override
  public Fields fields() {
    return FIELDS;
  }

  @Override
  public void survey(Row row) {
    if (!row.has(PARENT)) {
      row.optionalText(SKU).ifPresent(sku -> parents.put(sku, row));
      row.optionalText(ID).ifPresent(id -> parents.put("id:" + row.id(ID), row));
    }
  }

  /** Published is 1. The other numbers are for drafts and private products. */
  @Override
  public Optional<Remark> passOver(Row row) {
    return withParent(row).anyMatch(each -> each.has(PUBLISHED) && each.wholeNumber(PUBLISHED) != 1)
        ? Optional.of(ImportPhrases.UNPUBLISHED.with(Row.shortened(titleOf(row), 40)))
        : Optional.empty();
  }

  @Override
  public Description describe(Row row) {
    return new Description(
        titleOf(row),
        withParent(row)
            .flatMap(each -> Stream.of(SUMMARY, FIELDS.facts()).map(each::optionalText))
            .flatMap(Optional::stream)
            // The export writes a line break as a backslash and an n.
            .map(html -> Jsoup.parse(html.replace("\\n", "\n")).text())
            .toList());
  }

  private String titleOf(Row row) {
    return withParent(row)
        .flatMap(each -> each.optionalText(FIELDS.title()).stream())
        .reduce((inherited, own) -> own)
        .map(html -> Parser.unescapeEntities(html, false))
        .orElse("");
  }

  @Override
  public Row parentOf(Row row) {
    return row.optionalText(PARENT).map(parents::get).orElse(row);
  }

  private Stream<Row> withParent(Row row) {
    return Stream.of(parentOf(row), row).distinct();
  }
}
