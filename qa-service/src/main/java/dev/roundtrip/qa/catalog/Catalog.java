package dev.roundtrip.qa.catalog;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Interner;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.qa.answers.Briefing;
import dev.roundtrip.qa.answers.Prompt;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.costs.Tariff;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each instance's copy of what the shop has said. One thread writes it; any may read. */
public final class Catalog {
  /** Stands for the whole shop where a product's id could. No real id is empty. */
  public static final String WHOLE_SHOP = "";

  private record Terms(Policy policy, Tariff tariff, Map<String, Tariff> priced) {
    static Terms of(Policy policy, String model) {
      Map<String, Tariff> priced = new HashMap<>();
      policy.prices().forEach(price -> priced.put(price.model(), policy.tariffOf(price.model())));
      return new Terms(policy, policy.tariffOf(model), priced);
    }
  }

  private final String model;
  private final NavigableMap<String, Product> products = new ConcurrentSkipListMap<>();
  private final Map<String, List<QuickReply>> quickReplies = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> warehousesWithStock = new ConcurrentHashMap<>();

  /** A million SKUs are in a handful of sets of warehouses. */
  private final Interner<Set<String>> sameSets = Interner.newWeakInterner();

  private volatile Terms terms;

  public Catalog(String model) {
    this.model = model;
    this.terms = Terms.of(Policy.INITIAL, model);
  }

  /** The product's id is the customer's to choose, so it is no part of the briefing. */
  public Prompt promptFor(String productId, Question question) {
    Product product = product(productId).orElseGet(() -> new Product(productId, null, null, null));
    Set<String> stocked = warehousesWithStock.get(requireNonNullElse(product.sku(), productId));
    Briefing briefing =
        new Briefing(
            policy().instructions(),
            product.title(),
            product.facts(),
            stocked == null ? null : !stocked.isEmpty());
    return new Prompt(model, productId, briefing, question);
  }

  public Policy policy() {
    return terms.policy();
  }

  public Tariff tariff() {
    return terms.tariff();
  }

  /** Of any model, or without a name of the one in use. */
  public Tariff tariff(@Nullable String name) {
    Terms now = terms;
    if (name == null || name.equals(model)) {
      return now.tariff();
    }
    Tariff priced = now.priced().get(name);
    return priced == null ? now.policy().tariffOf(name) : priced;
  }

  public Optional<Product> product(String productId) {
    return Optional.ofNullable(products.get(productId));
  }

  /** In order of id. */
  public Stream<Product> products(String prefix, String after) {
    boolean resumed = after.compareTo(prefix) >= 0;
    return products.tailMap(resumed ? after : prefix, !resumed).values().stream()
        .takeWhile(product -> product.productId().startsWith(prefix));
  }

  /** Those set for exactly this product, or for {@link #WHOLE_SHOP}. */
  private Optional<List<QuickReply>> quickReplies(String productId) {
    return Optional.ofNullable(quickReplies.get(productId));
  }

  /** The product's own buttons, or else the shop's. */
  public ProductApi.Buttons buttonsFor(String productId) {
    Optional<List<QuickReply>> own = quickReplies(productId);
    return new ProductApi.Buttons(
        own.or(() -> quickReplies(WHOLE_SHOP)).orElse(List.of()),
        own.isEmpty() && !productId.equals(WHOLE_SHOP));
  }

  /** Whether one of the product's buttons asks it. */
  public boolean isQuickReply(String productId, Question question) {
    return buttonsFor(productId).quickReplies().stream()
        .anyMatch(button -> new Question(button.question()).equals(question));
  }

  public boolean hasQuickReplies() {
    return quickReplies.values().stream().anyMatch(buttons -> !buttons.isEmpty());
  }

  public void set(Policy policy) {
    terms = Terms.of(policy, model);
  }

  public void set(Product product) {
    products.put(product.productId(), product);
  }

  public void removeProduct(String productId) {
    products.remove(productId);
  }

  public void setQuickReplies(String productId, List<QuickReply> replies) {
    quickReplies.put(productId, replies);
  }

  public void removeQuickReplies(String productId) {
    quickReplies.remove(productId);
  }

  public void setStock(String sku, String warehouse, boolean available) {
    Set<String> stocked = new HashSet<>(warehousesWithStock.getOrDefault(sku, Set.of()));
    if (available) {
      stocked.add(warehouse);
    } else {
      stocked.remove(warehouse);
    }
    warehousesWithStock.put(sku, sameSets.intern(Set.copyOf(stocked)));
  }
}
