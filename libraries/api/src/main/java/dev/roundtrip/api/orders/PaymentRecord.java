package dev.roundtrip.api.orders;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;

/** The shop's word that it has an order's money. */
public record PaymentRecord(
    @Id @Doc("Such as the bank's number for the transfer") String reference) {}
