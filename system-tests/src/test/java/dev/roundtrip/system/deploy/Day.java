package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.order;
import static dev.roundtrip.system.Shop.unshippable;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.system.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A made-up day of orders over several warehouses, and what must be true once they have ended. */
final class Day {
  private static final List<String> WAREHOUSES =
      List.of("main", "osaka", "leeds", "sapporo", "cork");
  private static final List<String> SKUS = List.of("MUG", "TEA", "POT");
  private static final long ON_HAND = 1_000_000;

  private final String prefix;
  private final Random random = new Random(7);
  private final List<ObjectNode> orders = new ArrayList<>();

  Day(String prefix) {
    this.prefix = prefix;
  }

  void stockUp(Shop inventory) {
    for (String warehouse : WAREHOUSES) {
      SKUS.forEach(sku -> inventory.put(stock(sku, warehouse), Map.of("onHand", ON_HAND)).ok());
    }
  }

  /** Of ten orders one is declined and one cannot be shipped. */
  synchronized ObjectNode next() {
    int number = orders.size();
    ObjectNode order =
        order(prefix + number, SKUS.get(random.nextInt(SKUS.size())), 1 + random.nextInt(9))
            .put("amount", 100 + random.nextInt(20_000))
            .put("warehouse", WAREHOUSES.get(random.nextInt(WAREHOUSES.size())));
    orders.add(order);
    return switch (number % 10) {
      case 3 -> order.put("paymentMethod", Shop.DECLINED_CARD);
      case 7 -> unshippable(order);
      default -> order;
    };
  }

  /** Every order, the provider's own books and the shelves agree with what was ordered. */
  void check(Shop orderService, Shop inventory, Shop sandbox) {
    List<ObjectNode> completed = those(number -> number % 10 != 3 && number % 10 != 7);
    for (ObjectNode order : orders) {
      JsonNode view =
          orderService.awaitView(
              order.get("orderId").asText(),
              seen -> !seen.has("waitingOn") && seen.get("outstanding").isEmpty());
      assertThat(view.get("status").asText())
          .as("%s", view)
          .isEqualTo(completed.contains(order) ? "COMPLETED" : "FAILED");
    }
    assertThat(amounts(sandbox.ledger("charges", prefix)))
        .isEqualTo(amounts(those(number -> number % 10 != 3)));
    assertThat(amounts(sandbox.ledger("refunds", prefix)))
        .isEqualTo(amounts(those(number -> number % 10 == 7)));
    assertThat(sandbox.ledger("labels", prefix)).hasSameSizeAs(completed);
    for (String warehouse : WAREHOUSES) {
      for (String sku : SKUS) {
        long sold =
            completed.stream()
                .filter(order -> order.get("warehouse").asText().equals(warehouse))
                .map(order -> order.at("/lines/0"))
                .filter(line -> line.get("sku").asText().equals(sku))
                .mapToLong(line -> line.get("quantity").asLong())
                .sum();
        JsonNode level = inventory.get(stock(sku, warehouse)).ok();
        assertThat(List.of(level.get("confirmed").asLong(), level.get("available").asLong()))
            .containsExactly(sold, ON_HAND - sold);
      }
    }
  }

  private List<ObjectNode> those(Predicate<Integer> numbers) {
    return IntStream.range(0, orders.size()).boxed().filter(numbers).map(orders::get).toList();
  }

  private static List<String> amounts(List<? extends JsonNode> entries) {
    return entries.stream()
        .map(each -> each.get("orderId").asText() + " " + each.get("amount"))
        .sorted()
        .toList();
  }

  private static String stock(String sku, String warehouse) {
    return "/stock/" + sku + "?warehouse=" + warehouse;
  }
}
