package dev.roundtrip.cli.orders;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Money;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** An amount to give back, as a picocli group. No way of typing it can be read as another sum. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AmountOption {
  @Option(
      names = "--amount",
      required = true,
      paramLabel = "AMOUNT",
      description =
          "What to give back, with all the currency's decimals: 12.50 for GBP, 1250 for JPY.")
  String figure;

  @Option(
      names = "--minor-units",
      required = true,
      paramLabel = "N",
      description = "The same in minor units: 1250 for 12.50 GBP.")
  @Nullable Long minorUnits;

  long in(Supplier<String> currency) {
    return minorUnits == null ? read(figure, currency.get()) : minorUnits;
  }

  /** Takes a figure only as the commands print it, with or without its commas. */
  static long read(String figure, String currency) {
    String digits = figure.replaceAll("[.,]", "");
    if (digits.matches("[0-9]{1,18}")) {
      long amount = Long.parseLong(digits);
      String printed = Money.figure(amount, currency);
      if (List.of(printed, printed.replace(",", "")).contains(figure) || figure.equals("0")) {
        return amount;
      }
    }
    throw new BadInputException(
        "--amount %s is not clear. Write %s as in %s, or give --minor-units. Nothing was done."
            .formatted(figure, currency, Money.figure(123_450, currency)));
  }
}
