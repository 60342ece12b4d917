package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import org.jspecify.annotations.Nullable;

/** How an order is to be paid. */
public record PaymentTerms(
    @Doc("True only if the buyer is not there to authenticate, as for a renewal")
        @Nullable Boolean buyerAbsent) {}
