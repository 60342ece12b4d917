package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of a return. */
public record Receipt(
    @Range(min = 0, max = NewOrder.MAX_LINES)
        @Doc("What can be sold again. All the return's lines unless given")
        @Nullable List<Units> restock,
    @Range(min = 0, max = NewOrder.MAX_AMOUNT)
        @Doc("What to give back. The amount announced unless given")
        @Nullable Long amount) {
  public static final Receipt AS_ANNOUNCED = new Receipt(null, null);
}
