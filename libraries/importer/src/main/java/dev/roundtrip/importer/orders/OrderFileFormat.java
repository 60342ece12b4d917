package dev.roundtrip.importer.orders;

import dev.roundtrip.tables.ReadOptions;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file of orders does not say of itself.
 *
 * @param currency the currency of orders that name none
 * @param columns the header of each field's column, where it is not the usual one
 * @param notGoods codes for postage and fees, which hold no stock
 */
public record OrderFileFormat(
    ReadOptions table,
    @Nullable String currency,
    Map<String, String> columns,
    Set<String> notGoods) {}
