package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** Where a parcel goes. */
public record ShippingAddress(
    String name,
    String line1,
    @Nullable String line2,
    String city,
    @Nullable String state,
    @Text(keepsEmpty = true) @Doc("May be absent where the country has none")
        @Nullable String postalCode,
    @Doc("An ISO 3166 two-letter code, or XK for Kosovo") String country,
    @Nullable String phone,
    @Nullable String company,
    @Nullable String email) {
  public static ShippingAddress of(
      String name, String line1, String city, @Nullable String postalCode, String country) {
    return new ShippingAddress(
        name, line1, null, city, null, postalCode, country, null, null, null);
  }

  @Override
  public String toString() {
    return "an address in " + country;
  }
}
