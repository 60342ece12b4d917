package dev.roundtrip.audit.provider;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.CardAmounts;
import dev.roundtrip.base.Json;
import dev.roundtrip.tables.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The provider's own list: the sandbox's ledger, or Stripe's export of payments. */
public final class ProviderFile {
  private static final Set<String> LEDGER_FIELDS =
      Set.of("charges", "refunds", "labels", "disputes", "authorisations", "modelCalls");

  private record Ledger(
      @Nullable List<@Nullable Item> charges,
      @Nullable List<@Nullable Item> refunds,
      @Nullable List<@Nullable Item> disputes) {}

  private record Item(
      @Nullable String id,
      @Nullable String orderId,
      @Nullable Long amount,
      @Nullable String currency,
      @Nullable String status) {}

  /** An item that has been checked, in ISO 4217 minor units. */
  private record Sum(String id, String orderId, String currency, long amount) {}

  private ProviderFile() {}

  /** The charges that took money. */
  public static List<ProviderCharge> read(Path file, ReadOptions options) {
    return isLedger(file) ? readLedger(file) : StripeExport.read(file, options);
  }

  private static boolean isLedger(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (JsonParser json = Json.MAPPER.createParser(file.toFile())) {
      json.nextToken();
      return LEDGER_FIELDS.contains(requireNonNullElse(json.nextFieldName(), ""));
    } catch (IOException notJson) {
      return false;
    }
  }

  private static List<ProviderCharge> readLedger(Path file) {
    Ledger ledger;
    try {
      ledger =
          Json.MAPPER
              .readerFor(Ledger.class)
              .without(com.fasterxml.jackson.databind.DeserializationFeature.ACCEPT_FLOAT_AS_INT)
              .readValue(file.toFile());
    } catch (IOException e) {
      throw notALedger(file, "it is cut short, or is not such JSON");
    }
    if (ledger.charges() == null || ledger.refunds() == null) {
      throw notALedger(file, "it needs both charges and refunds");
    }
    Map<String, Long> refunded = byOrder(file, ledger.refunds(), "succeeded"::equals);
    Map<String, Long> disputed =
        byOrder(
            file,
            requireNonNullElse(ledger.disputes(), List.of()),
            status -> !"won".equals(status));
    List<ProviderCharge> charges = new ArrayList<>();
    for (Item item : ledger.charges()) {
      Sum charge = checked(file, item);
      Long itsDisputes = requireNonNullElse(disputed.remove(charge.orderId()), 0L);
      charges.add(
          new ProviderCharge(
              charge.id(),
              charge.orderId(),
              null,
              charge.currency(),
              charge.amount(),
              requireNonNullElse(refunded.remove(charge.orderId()), 0L),
              ledger.disputes() == null ? null : itsDisputes,
              true));
    }
    return charges;
  }

  /** The ledger ties a refund or a dispute to its order, not to its charge. */
  private static Map<String, Long> byOrder(
      Path file, List<@Nullable Item> items, Predicate<@Nullable String> counts) {
    Map<String, Long> sums = new HashMap<>();
    for (Item item : items) {
      Sum sum = checked(file, item);
      if (counts.test(requireNonNull(item).status())) {
        sums.merge(sum.orderId(), sum.amount(), Long::sum);
      }
    }
    return sums;
  }

  private static Sum checked(Path file, @Nullable Item item) {
    if (item == null
        || item.id() == null
        || item.orderId() == null
        || item.amount() == null
        || item.currency() == null) {
      throw notALedger(
          file, "each charge, refund and dispute needs id, orderId, amount and currency");
    }
    String currency = item.currency().toUpperCase(Locale.ROOT);
    try {
      return new Sum(
          item.id(), item.orderId(), currency, CardAmounts.toMinorUnits(item.amount(), currency));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw notALedger(file, item.id() + " has no amount in an ISO 4217 currency");
    }
  }

  private static BadInputException notALedger(Path file, String why) {
    return new BadInputException(
        "%s is not a ledger as GET /sandbox/ledger gives it: %s.".formatted(file, why));
  }
}
