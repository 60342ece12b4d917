package dev.roundtrip.benchmarks.books;

import dev.roundtrip.benchmarks.load.LoadRequest;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The orders of one run. Each follows from its number and the seed, so none is kept in memory. One
 * in twenty is declined, and one in twenty is refused by the carrier and refunded.
 *
 * @param prefix begins every order id and SKU, so that runs keep apart
 * @param hot whether every order holds the first SKU
 * @param round of so many orders in a row, ten are each paid in another way and two have a {@link
 *     Life}. Those need {@link Errands}. With 0, every order is simply charged
 */
public record Workload(
    String prefix, long seed, int skus, int minLines, int maxLines, boolean hot, int round) {
  static final long AMOUNT = 5000;

  /** The second warehouse. It has one SKU, whose number is the one after the first's last. */
  static final String ANNEX = "annex";

  static final long IN_ANNEX = 1_000_000_000;

  private static final List<Purchase> PURCHASES = List.of(Purchase.values());

  /** Of orders that are simply charged. */
  public Workload(String prefix, long seed, int skus, int minLines, int maxLines, boolean hot) {
    this(prefix, seed, skus, minLines, maxLines, hot, 0);
  }

  /** A prefix that no earlier run on the same server had. */
  public static String newPrefix() {
    return "B" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) + "-";
  }

  public String orderId(int order) {
    return prefix + order;
  }

  public String sku(int sku) {
    return prefix + "SKU-" + sku;
  }

  /** The number at the end of an order id or a SKU. */
  static int numberOf(String name) {
    return Integer.parseInt(name.substring(name.lastIndexOf('-') + 1));
  }

  /** The order's SKUs in its own warehouse. Each line is one unit. */
  public int[] lines(int order) {
    SplittableRandom random = new SplittableRandom((seed << Integer.SIZE) + order);
    int[] lines = new int[random.nextInt(minLines, maxLines + 1)];
    Arrays.setAll(lines, line -> hot && line == 0 ? 0 : random.nextInt(skus));
    return purchase(order).hasLife()
        ? IntStream.range(0, Life.UNITS).map(unit -> lines[0]).toArray()
        : lines;
  }

  boolean usesAnnex() {
    return round > PURCHASES.indexOf(Purchase.LIFE_IN_TWO_WAREHOUSES);
  }

  boolean inAnnexToo(int order) {
    return purchase(order) == Purchase.LIFE_IN_TWO_WAREHOUSES;
  }

  Purchase purchase(int order) {
    int place = round == 0 ? 0 : order % round;
    return place < PURCHASES.size() ? PURCHASES.get(place) : Purchase.PLAIN;
  }

  private boolean declined(int order) {
    return order % 20 == 7 && purchase(order).namesCard();
  }

  /** An order in two warehouses meets the carrier only at packing, which cannot fail it. */
  private boolean unshippable(int order) {
    return order % 20 == 17 && !inAnnexToo(order);
  }

  boolean mustFail(int order) {
    return declined(order) || unshippable(order) || purchase(order).unpaidInTime();
  }

  public LoadRequest place(int order) {
    StringJoiner lines = new StringJoiner(",");
    for (int sku : lines(order)) {
      lines.add("{\"sku\":\"" + sku(sku) + "\",\"quantity\":1}");
    }
    if (inAnnexToo(order)) {
      lines.add("{\"sku\":\"" + sku(skus) + "\",\"quantity\":1,\"warehouse\":\"" + ANNEX + "\"}");
    }
    return LoadRequest.post(
        "/orders",
        ("{\"orderId\":\"" + orderId(order) + "\",\"lines\":[" + lines + "],")
            + ("\"amount\":" + AMOUNT + ",\"currency\":\"JPY\"")
            + payment(order)
            + ",\"shippingAddress\":{\"name\":\"Test Customer\",\"line1\":\"1-1 Test\","
            + "\"city\":\"Tokyo\",\"country\":\"JP\",\"postalCode\":"
            + (unshippable(order) ? "\"000-0000\"}}" : "\"100-0001\"}}"));
  }

  private String payment(int order) {
    Purchase purchase = purchase(order);
    String card =
        declined(order)
            ? ",\"paymentMethod\":\"pm_card_chargeDeclined\""
            : ",\"paymentMethod\":\"pm_card_visa\"";
    return purchase.terms.isEmpty()
        ? card
        : (purchase.namesCard() ? card : "") + ",\"payment\":" + purchase.terms;
  }

  /** It may come before its order is placed, or after the order has failed. */
  public LoadRequest cancel(int order) {
    return LoadRequest.post("/orders/" + orderId(order) + "/cancel", "{}").refusable();
  }

  /** Puts {@code onHand[sku]} of each SKU in the warehouse, and fills the annex. */
  public Stream<LoadRequest> stock(long[] onHand) {
    return Stream.concat(
        IntStream.range(0, skus).mapToObj(sku -> count(sku(sku), onHand[sku])),
        usesAnnex() ? Stream.of(count(sku(skus) + "?warehouse=" + ANNEX, IN_ANNEX)) : Stream.of());
  }

  private static LoadRequest count(String target, long onHand) {
    return LoadRequest.put("/stock/" + target, "{\"onHand\":" + onHand + "}");
  }
}
