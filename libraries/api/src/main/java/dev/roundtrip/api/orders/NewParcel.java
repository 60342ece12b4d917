package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parcel that is packed. With a carrier and a tracking code its label is the shop's own. */
public record NewParcel(
    @Id String id,
    @Range(min = 1, max = NewOrder.MAX_LINES)
        @Doc("All that is unpacked unless given. They lie in one warehouse")
        @Nullable List<Units> lines,
    @Nullable ParcelSize parcel,
    @Text(max = 64) @Doc("As in the setting shipping.services. What the buyer chose unless given")
        @Nullable String service,
    @Text(max = 40) @Nullable String carrier,
    @Text(max = 64) @Nullable String trackingCode) {
  public static NewParcel of(String id, @Nullable List<Units> lines) {
    return new NewParcel(id, lines, null, null, null, null);
  }
}
