package dev.roundtrip.api.steps;

import dev.roundtrip.api.Doc;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Charges or labels that a provider has, and that no order accounts for. */
public record ForgottenList(int total, @Doc("The first 1,000") List<Effect> effects) {
  public static final int MAX_SHOWN = 1000;

  /** A charge or a label. */
  public record Effect(
      String orderId,
      @Doc("The provider's id for it, or the key that an endpoint of your own got")
          String reference,
      @Doc("The parcel or return of a label, unless it is the checkout's") @Nullable String part,
      @Doc("What is not refunded of a charge, if the provider says") @Nullable Long amount,
      @Nullable String currency,
      Instant foundAt) {}

  /** Adds another partition's part. */
  public ForgottenList plus(ForgottenList other) {
    return new ForgottenList(
        total + other.total,
        Stream.concat(effects.stream(), other.effects.stream())
            .sorted(Comparator.comparing(Effect::orderId))
            .limit(MAX_SHOWN)
            .toList());
  }
}
