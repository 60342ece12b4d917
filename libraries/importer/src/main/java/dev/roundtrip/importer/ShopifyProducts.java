package dev.roundtrip.importer;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Remark;
import dev.roundtrip.tables.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;

/**
 * Shopify's product export. A product's rows share its handle, and only the first has its title and
 * description. Each row is a variant, or only one more picture.
 */
final class ShopifyProducts implements ProductLayout {
  static final Column HANDLE = Column.named("Handle", "URL handle");
  static final Column SKU = Column.named("SKU", "Variant SKU");

  private static final Column STATUS = Column.named("Status");
  private static final Fields FIELDS =
      new Fields(
          Own.FIELDS.id(),
          SKU,
          Column.named("Title"),
          Column.named("Body (HTML)", "Description").holding("facts"));

  private record Option(Column name, Column value) {}

  private static final List<Option> OPTIONS =
      IntStream.rangeClosed(1, 3)
          .mapToObj(
              n ->
                  new Option(
                      Column.named("Option" + n + " Name"), Column.named("Option" + n + " Value")))
          .toList();

  private final Map<String, Row> firstRows = new HashMap<>();

  @Override
  public List<List<Column>> signatures() {
    return List.of(
        List.of(HANDLE, FIELDS.title(), Column.named("Body (HTML)")),
        List.of(HANDLE, FIELDS.title(), Column.named("Variant SKU")),
        List.of(HANDLE, FIELDS.title(), OPTIONS.get(0).value()),
        List.of(Column.named("URL handle"), FIELDS.title()));
  }

  @Override
  public Fields fields() {
    return FIELDS;
  }

  @Override
  public void survey(Row row) {
    if (row.has(FIELDS.title())) {
      firstRows.putIfAbsent(handleOf(row), row);
    }
  }

  @Override
  public Optional<Remark> passOver(Row row) {
    String handle = Row.shortened(row.text(HANDLE), 40);
    if (!row.has(FIELDS.title()) && !row.has(SKU) && !row.has(OPTIONS.get(0).value())) {
      return Optional.of(ImportPhrases.ONLY_A_PICTURE.with(handle));
    }
    return parentOf(row)
        .optionalText(STATUS)
        .filter(status -> Set.of("draft", "archived").contains(Column.key(status)))
        .map(status -> ImportPhrases.UNPUBLISHED.with(handle));
  }

  @Override
  public Column lastResort() {
    return HANDLE;
  }

  @Override
  public Description describe(Row row) {
    Row first = parentOf(row);
    List<String> facts = new ArrayList<>();
    first.optionalText(FIELDS.facts()).ifPresent(html -> facts.add(Jsoup.parse(html).text()));
    for (Option option : OPTIONS) {
      String name = first.optionalText(option.name()).map(text -> text + ": ").orElse("");
      // A product without variants has the one option Default Title.
      row.optionalText(option.value())
          .filter(value -> !value.equalsIgnoreCase("Default Title"))
          .ifPresent(value -> facts.add(name + value));
    }
    return new Description(first.text(FIELDS.title()), facts);
  }

  private static String handleOf(Row row) {
    return Normalizer.normalize(row.text(HANDLE), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  @Override
  public Row parentOf(Row row) {
    return row.has(FIELDS.title()) ? row : firstRows.getOrDefault(handleOf(row), row);
  }
}
