package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to cancel: some lines, which needs all three fields, or with none the whole order. */
public record Cancellation(
    @Id @Nullable String id,
    @Range(min = 1, max = NewOrder.MAX_LINES) @Nullable List<Units> lines,
    @Range(min = 0, max = NewOrder.MAX_AMOUNT) @Doc("What to give back for them, in minor units")
        @Nullable Long amount) {
  public static final Cancellation WHOLE = new Cancellation(null, null, null);
}
