package dev.roundtrip.audit.provider;

import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The CSV that Stripe's dashboard exports from its list of payments. Amounts are in major units.
 */
final class StripeExport {
  private static final Column ID =
      Column.named("id", "charge id", "payment id", "PaymentIntent ID");
  private static final Column PAYMENT = Column.named("PaymentIntent ID", "payment_intent");
  private static final Column ORDER =
      Column.named("order_id (metadata)", "payment_metadata[order_id]", "order id")
          .holding("orderId");
  private static final Column AMOUNT = Column.named("Amount");
  private static final Column REFUNDED = Column.named("Amount Refunded");
  private static final Column DISPUTED = Column.named("Disputed Amount");
  private static final Column VERDICT = Column.named("Dispute Status");
  private static final Column CURRENCY = Column.named("Currency");
  private static final Column STATUS = Column.named("Status");
  private static final Column CAPTURED = Column.named("Captured");
  private static final Column CREATED =
      Column.named("Created date (UTC)", "Created (UTC)", "Created").holding("created");

  private static final Pattern TOOK_MONEY =
      Pattern.compile("paid|succeeded|captured|.*refund.*|.*dispute.*");
  private static final Pattern TOOK_NONE =
      Pattern.compile(
          "failed|cancell?ed|incomplete|uncaptured|blocked|expired|pending|processing|requires.*");

  private static final Pattern DISPUTE_ENDED_WELL = Pattern.compile("won|warning.?closed");

  private StripeExport() {}

  static List<ProviderCharge> read(Path file, ReadOptions options) {
    Table table =
        Table.openAny(
            file,
            options,
            List.of(
                ID, PAYMENT, ORDER, AMOUNT, REFUNDED, DISPUTED, VERDICT, CURRENCY, STATUS, CAPTURED,
                CREATED),
            List.of(List.of(ID, AMOUNT, CURRENCY)));
    boolean listsRefunds = table.has(REFUNDED);
    // An amount alone does not say whether the dispute was won.
    boolean listsDisputes = table.has(DISPUTED) && table.has(VERDICT);
    boolean traceable = table.has(PAYMENT) || table.has(ORDER);
    Map<String, ProviderCharge> charges = new LinkedHashMap<>();
    table.forEach(
        row -> {
          if (!tookMoney(row)) {
            return;
          }
          ProviderCharge charge = chargeOf(row, listsRefunds, listsDisputes);
          if (!traceable && !charge.namesPayment()) {
            throw row.invalid(ID, StripePhrases.NO_PAYMENT_ID.with());
          }
          // Two exports that overlap may have been joined.
          ProviderCharge earlier = charges.putIfAbsent(charge.id(), charge);
          if (earlier != null && !earlier.equals(charge)) {
            throw row.invalid(StripePhrases.LISTED_TWICE.with(charge.id()));
          }
        });
    return List.copyOf(charges.values());
  }

  private static boolean tookMoney(Row row) {
    String status = Column.key(row.optionalText(STATUS).orElse("paid"));
    if (TOOK_NONE.matcher(status).matches()) {
      return false;
    }
    if (!TOOK_MONEY.matcher(status).matches()) {
      throw row.invalid(STATUS, StripePhrases.UNKNOWN_STATUS.with());
    }
    return !row.has(CAPTURED) || row.flag(CAPTURED);
  }

  private static ProviderCharge chargeOf(Row row, boolean listsRefunds, boolean listsDisputes) {
    Currency currency = currencyOf(row);
    long refunded = row.has(REFUNDED) ? minorUnits(row, REFUNDED, currency) : 0;
    return new ProviderCharge(
        row.id(row.has(PAYMENT) ? PAYMENT : ID),
        row.has(ORDER) ? row.id(ORDER) : null,
        row.has(CREATED) ? row.time(CREATED, ZoneOffset.UTC) : null,
        currency.getCurrencyCode(),
        minorUnits(row, AMOUNT, currency),
        listsRefunds ? Long.valueOf(refunded) : null,
        listsDisputes ? Long.valueOf(disputed(row, currency)) : null,
        false);
  }

  private static long disputed(Row row, Currency currency) {
    String verdict = Column.key(row.optionalText(VERDICT).orElse(""));
    return !row.has(DISPUTED) || DISPUTE_ENDED_WELL.matcher(verdict).matches()
        ? 0
        : minorUnits(row, DISPUTED, currency);
  }

  private static Currency currencyOf(Row row) {
    try {
      return Currency.getInstance(row.text(CURRENCY).toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw row.invalid(CURRENCY, StripePhrases.NO_CURRENCY_CODE.with());
    }
  }

  private static long minorUnits(Row row, Column column, Currency currency) {
    try {
      long amount =
          row.money(column, currency)
              .movePointRight(currency.getDefaultFractionDigits())
              .longValueExact();
      if (amount < 0) {
        throw row.invalid(column, StripePhrases.NEGATIVE.with());
      }
      return amount;
    } catch (ArithmeticException e) {
      throw row.invalid(column, StripePhrases.INEXACT.with(currency));
    }
  }
}
