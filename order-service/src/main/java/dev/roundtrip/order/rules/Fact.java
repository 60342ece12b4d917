package dev.roundtrip.order.rules;

import dev.roundtrip.avro.ParcelCheckFailed;
import dev.roundtrip.avro.ParcelScanned;
import dev.roundtrip.avro.ParcelStillHere;
import dev.roundtrip.schemas.Event;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * What the order service needs of an event's body.
 *
 * @param number an amount of money, or the check that is answered
 * @param word a dispute's id, or a scan's status
 */
public record Fact(long number, String word) {
  static final Fact NONE = new Fact(0, "");

  static @Nullable Fact of(Event event) {
    IndexedRecord body = event.body();
    if (body instanceof ParcelScanned scan) {
      return new Fact(0, scan.getStatus());
    }
    if (body instanceof ParcelStillHere || body instanceof ParcelCheckFailed) {
      return new Fact((Integer) ((SpecificRecordBase) body).get("request"), "");
    }
    return body instanceof SpecificRecordBase money && money.hasField("amount")
        ? new Fact(
            (Long) money.get("amount"),
            money.hasField("disputeId") ? money.get("disputeId").toString() : "")
        : null;
  }
}
