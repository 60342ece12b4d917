package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Text;
import org.jspecify.annotations.Nullable;

/** A person's word that a stuck step has been put right. */
public record Settlement(
    @Id String step,
    @Id @Doc("Such as the id of a refund made by hand") String reference,
    @Text(max = 1000) @Nullable String note,
    @Id @Doc("Needed only if the step is stuck in several parts") @Nullable String part) {
  public Settlement(String step, String reference, @Nullable String note) {
    this(step, reference, note, null);
  }
}
