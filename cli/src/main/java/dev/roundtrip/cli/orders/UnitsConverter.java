package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.Units;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code MUG=2}, or with a warehouse {@code MUG=2@osaka}. */
final class UnitsConverter implements ITypeConverter<Units> {
  static final String LABEL = "SKU=N[@WAREHOUSE]";

  private static final Pattern UNITS = Pattern.compile("(.+)=([0-9]{1,18})(?:@(.+))?");

  @Override
  public Units convert(String text) {
    Matcher units = UNITS.matcher(text);
    if (!units.matches()) {
      throw new TypeConversionException("write a SKU and its quantity, as in MUG=2 or MUG=2@osaka");
    }
    return new Units(units.group(1), Long.parseLong(units.group(2)), units.group(3));
  }
}
