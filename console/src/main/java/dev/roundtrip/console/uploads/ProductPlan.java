package dev.roundtrip.console.uploads;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.console.remote.Imports;
import dev.roundtrip.console.words.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The products of a file that differ from what the model is told. */
record ProductPlan(List<Change> changes, long unchanged) implements Plan {
  private static final int BYTES_BESIDE_TEXT = 300;

  private record Field(String key, Function<Product, @Nullable String> value) {
    String of(@Nullable Product product) {
      return product == null ? "" : requireNonNullElse(value.apply(product), "");
    }
  }

  private static final List<Field> FIELDS =
      List.of(
          new Field("product.title", Product::title),
          new Field("product.facts", Product::facts),
          new Field("upload.products.sku", Product::sku));

  /** {@code known} is null for a new product. */
  record Change(Product given, @Nullable Product known) {
    /** A field that the file has no column for keeps its value. */
    private Stream<Field> fields() {
      return FIELDS.stream()
          .filter(
              field ->
                  field.value().apply(given) != null && !field.of(given).equals(field.of(known)));
    }

    boolean changesAnything() {
      return known == null || fields().findAny().isPresent();
    }
  }

  static ProductPlan of(List<Product> products, Imports imports) {
    Map<String, Product> known = known(products.stream(), imports);
    List<Change> changes =
        products.stream()
            .map(product -> new Change(product, known.get(product.productId())))
            .filter(Change::changesAnything)
            .sorted(Comparator.comparing(change -> change.known() == null))
            .toList();
    return new ProductPlan(changes, products.size() - changes.size());
  }

  private static Map<String, Product> known(Stream<Product> products, Imports imports) {
    return imports.products(products.map(Product::productId).collect(toSet()));
  }

  @Override
  public long added() {
    return changes.stream().filter(change -> change.known() == null).count();
  }

  @Override
  public long changed() {
    return changes.size() - added();
  }

  @Override
  public long bytes() {
    return changes.stream()
        .flatMap(change -> Stream.of(change.given(), change.known()))
        .mapToLong(
            product ->
                BYTES_BESIDE_TEXT
                    + FIELDS.stream().mapToLong(field -> 2L * field.of(product).length()).sum())
        .sum();
  }

  @Override
  public Stream<Line> lines(Words words) {
    return changes.stream()
        .flatMap(change -> change.fields().map(field -> line(words, change, field)));
  }

  private static Line line(Words words, Change change, Field field) {
    String after = field.of(change.given());
    return new Line(
        change.given().productId(),
        words.say(field.key()),
        change.known() == null ? words.say("upload.new") : field.of(change.known()),
        after,
        after.isEmpty() ? words.say("upload.products.emptied") : "");
  }

  @Override
  public Outcome carryOut(Imports imports) {
    Map<String, Product> now = known(changes.stream().map(Change::given), imports);
    List<Product> sent = new ArrayList<>();
    List<String> left = new ArrayList<>();
    for (Change change : changes) {
      Product current = now.get(change.given().productId());
      // An attempt that broke off may have made the change already.
      if (Objects.equals(current, change.known())
          || !new Change(change.given(), current).changesAnything()) {
        sent.add(change.given());
      } else {
        left.add(change.given().productId());
      }
    }
    imports.describe(sent);
    return new Outcome(sent.size(), left, List.of());
  }
}
