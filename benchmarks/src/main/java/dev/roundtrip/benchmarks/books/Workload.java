package dev.roundtrip.benchmarks.books;

import dev.roundtrip.benchmarks.load.Call;
import java.util.Arrays;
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
 */
public record Workload(
    String prefix, long seed, int skus, int minLines, int maxLines, boolean hot) {
  static final long AMOUNT = 5000;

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

  /** The order's SKUs. Each line is one unit. */
  public int[] lines(int order) {
    SplittableRandom random = new SplittableRandom((seed << Integer.SIZE) + order);
    int[] lines = new int[random.nextInt(minLines, maxLines + 1)];
    Arrays.setAll(lines, line -> hot && line == 0 ? 0 : random.nextInt(skus));
    return lines;
  }

  private static boolean declined(int order) {
    return order % 20 == 7;
  }

  private static boolean unshippable(int order) {
    return order % 20 == 17;
  }

  static boolean mustFail(int order) {
    return declined(order) || unshippable(order);
  }

  public Call place(int order) {
    StringJoiner lines = new StringJoiner(",");
    for (int sku : lines(order)) {
      lines.add("{\"sku\":\"" + sku(sku) + "\",\"quantity\":1}");
    }
    return Call.post(
        "/orders",
        ("{\"orderId\":\"" + orderId(order) + "\",\"lines\":[" + lines + "],")
            + ("\"amount\":" + AMOUNT + ",\"currency\":\"JPY\",\"paymentMethod\":")
            + (declined(order) ? "\"pm_card_chargeDeclined\"" : "\"pm_card_visa\"")
            + ",\"shippingAddress\":{\"name\":\"Test Customer\",\"line1\":\"1-1 Test\","
            + "\"city\":\"Tokyo\",\"country\":\"JP\",\"postalCode\":"
            + (unshippable(order) ? "\"000-0000\"}}" : "\"100-0001\"}}"));
  }

  /** It may come before its order is placed, or after the order has failed. */
  public Call cancel(int order) {
    return Call.post("/orders/" + orderId(order) + "/cancel", "{}").refusable();
  }

  /** Puts {@code onHand[sku]} of each SKU in the warehouse. */
  public Stream<Call> stock(long[] onHand) {
    return IntStream.range(0, skus)
        .mapToObj(sku -> Call.put("/stock/" + sku(sku), "{\"onHand\":" + onHand[sku] + "}"));
  }
}
