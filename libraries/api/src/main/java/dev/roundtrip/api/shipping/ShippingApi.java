package dev.roundtrip.api.shipping;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import java.util.List;

/** The shipping service's own operations. */
public final class ShippingApi {
  public static final Parameter FORMAT =
      Parameter.choice("format", "The kind of file; by default pdf", List.of("pdf", "png", "zpl"));

  public static final Operation<Void, byte[]> LABEL =
      Operation.get(
              "readLabel",
              "/labels/{orderId}/{parcelId}",
              "The label of a parcel or a return, to print",
              byte[].class)
          .taking(FORMAT)
          .answeringAs("application/pdf");
  public static final Operation<byte[], ScanReceipt> EASYPOST_WEBHOOK =
      Operation.post(
              "receiveEasyPostWebhook",
              "/hooks/easypost",
              "Takes EasyPost's signed event as a reason to look",
              byte[].class,
              ScanReceipt.class)
          .that(Operation.Trait.FOREIGN);

  /** The look comes after this answer. The order's view shows what it finds. */
  public record ScanReceipt(@Doc("Whether the event was a scan of our parcel") boolean ours) {}

  private ShippingApi() {}
}
