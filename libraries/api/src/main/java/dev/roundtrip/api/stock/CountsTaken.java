package dev.roundtrip.api.stock;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Doc;
import java.util.List;

/** What became of {@link StockCounts}. */
public record CountsTaken(
    String warehouse,
    @Doc("How many counts were taken") long counted,
    @Doc("The counted SKUs of which orders hold more than is on hand") @JsonProperty("short")
        List<StockView> leftShort) {}
