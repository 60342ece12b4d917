package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.ShippingAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A postal address, as a picocli group. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AddressOptions {
  @Option(
      names = "--name",
      required = true,
      paramLabel = "TEXT",
      description = "The person's name.")
  String name;

  @Option(names = "--company", paramLabel = "TEXT", description = "The company's name.")
  @Nullable String company;

  @Option(
      names = "--line1",
      required = true,
      paramLabel = "TEXT",
      description = "The street and number.")
  String line1;

  @Option(names = "--line2", paramLabel = "TEXT", description = "The building or flat.")
  @Nullable String line2;

  @Option(names = "--city", required = true, paramLabel = "TEXT", description = "The city.")
  String city;

  @Option(names = "--state", paramLabel = "TEXT", description = "The state or prefecture.")
  @Nullable String state;

  @Option(
      names = "--postal-code",
      paramLabel = "TEXT",
      description = "Needed where the country has them.")
  @Nullable String postalCode;

  @Option(
      names = "--country",
      required = true,
      paramLabel = "CODE",
      description = "Two letters, such as JP.")
  String country;

  @Option(names = "--phone", paramLabel = "TEXT", description = "For the carrier.")
  @Nullable String phone;

  @Option(names = "--email", paramLabel = "TEXT", description = "For the carrier.")
  @Nullable String email;

  ShippingAddress address() {
    return new ShippingAddress(
        name, line1, line2, city, state, postalCode, country, phone, company, email);
  }
}
