package dev.roundtrip.console.stock;

import dev.roundtrip.api.questions.ProductApi.ProductName;
import dev.roundtrip.api.questions.ProductApi.ProductNames;
import dev.roundtrip.api.stock.StockPage;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.base.SearchText;
import dev.roundtrip.base.Texts;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Inventory;
import dev.roundtrip.console.remote.Services;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A page of the SKUs that start with a text, or whose products it describes. Inventory knows no
 * names, so this merges its list with the qa service's. Both are in the order of SKUs.
 *
 * @param names by SKU, of those that were found by their products
 * @param namesMissing whether the qa service did not answer, so that only SKUs were searched
 */
public record StockSearch(StockPage listing, Map<String, String> names, boolean namesMissing) {
  private static final int PAGE = 100;

  /** Each takes a call for its level. */
  private static final int NAMES_A_PAGE = 50;

  static StockSearch of(Services services, String warehouse, String text, String after) {
    Inventory inventory = services.inventory();
    Fetch<StockPage> bySku = inventory.list(warehouse, text, after, PAGE);
    if (SearchText.of(text).isEmpty()) {
      return new StockSearch(bySku.get(), Map.of(), false);
    }
    Optional<ProductNames> byName = services.questions().names(text, after, NAMES_A_PAGE).value();
    List<ProductName> named = byName.map(ProductNames::names).orElse(List.of());
    List<Fetch<StockView>> namedLevels =
        named.stream()
            .filter(name -> Texts.flawInId(name.sku()) == null)
            .map(name -> inventory.level(warehouse, name.sku()))
            .toList();

    NavigableMap<String, StockView> levels = new TreeMap<>();
    Stream.concat(
            bySku.get().stock().stream(),
            namedLevels.stream().flatMap(level -> level.find().stream()))
        .forEach(level -> levels.put(level.sku(), level));
    // Beyond the end of either list's page, the other's is not the whole story.
    String next =
        Stream.concat(
                Stream.ofNullable(bySku.get().next()), byName.map(ProductNames::next).stream())
            .min(Comparator.naturalOrder())
            .orElse(null);
    Map<String, String> names = new HashMap<>();
    for (ProductName name : named) {
      Optional.ofNullable(name.title()).ifPresent(title -> names.put(name.sku(), title));
    }
    return new StockSearch(
        new StockPage(
            List.copyOf((next == null ? levels : levels.headMap(next, true)).values()), next),
        names,
        byName.isEmpty());
  }
}
