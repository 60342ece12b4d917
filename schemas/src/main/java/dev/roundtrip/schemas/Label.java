package dev.roundtrip.schemas;

import dev.roundtrip.avro.LabelRequested;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The label that a parcel or a return needs. It holds no personal data, and only names its address.
 *
 * @param lines all from one warehouse
 * @param service absent for the one that the buyer chose, or else the shop's usual ones
 * @param address the number of the part that gave it; absent for the address as placed
 * @param details the revision that has the address
 */
public record Label(
    List<Line> lines,
    Order.@Nullable Parcel size,
    @Nullable String service,
    @Nullable Integer address,
    Details.Revision details) {

  public static Label of(LabelRequested request) {
    return new Label(
        Line.fromAvro(request.getLines()),
        OrderCodec.sizeOf(request.getSize()),
        request.getService(),
        request.getAddress(),
        new Details.Revision(request.getRevision(), request.getRevisedAt()));
  }

  public LabelRequested request() {
    return new LabelRequested(
        Line.toAvro(lines),
        OrderCodec.toAvro(size),
        service,
        address,
        details.number(),
        details.writtenAt());
  }
}
