package dev.roundtrip.importer.orders;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.MissingColumnsException;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** A file's orders. Once it is open, every row has been read, and every order found sound. */
public final class OrderFile implements AutoCloseable {
  /** An order in the file that is not to be placed. */
  public record Skipped(String orderId, String reason) {}

  /** The most particular first. */
  private static final List<Layout> LAYOUTS =
      List.of(new Shopify(), new EcCube(), new OnlineRetail(), new Layout.Own());

  private final Table table;
  private final OrderRowReader reader;
  private final Optional<Currency> usualCurrency;
  private final boolean sandbox;
  private final RowSpool spool;
  private final List<String> saleIds = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final MessageDigest digest = sha256();
  private String fingerprint = "";

  private OrderFile(Table table, OrderRowReader reader, boolean sandbox) {
    this.table = table;
    this.reader = reader;
    this.usualCurrency = reader.usualCurrency();
    this.sandbox = sandbox;
    this.spool = new RowSpool();
  }

  /**
   * Reads the whole file.
   *
   * @param sandbox whether a missing address or payment method may be made up
   */
  public static OrderFile read(Path path, OrderFileFormat format, boolean sandbox) {
    List<OrderRowReader> readers =
        LAYOUTS.stream().map(layout -> new OrderRowReader(layout, format)).toList();
    Table table = open(path, format, readers);
    OrderRowReader reader =
        readers.stream()
            .filter(candidate -> candidate.requiredColumns().stream().allMatch(table::has))
            .findFirst()
            .orElseThrow();
    if (format.paid() && !Marks.canShowPayment(table, reader)) {
      throw new BadInputException(
          path.getFileName()
              + " does not say which orders are paid. Add a column named paid, with yes for each paid order,"
              + " or name the column that says so with --column paid=HEADER or --column status=HEADER.");
    }
    OrderFile file = new OrderFile(table, reader, sandbox);
    try {
      table.forEach(file::take);
      file.check();
      return file;
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static Table open(Path path, OrderFileFormat format, List<OrderRowReader> readers) {
    List<List<Column>> layouts = new ArrayList<>();
    // Our own goes first here, so that it is the one described when none fits at all.
    readers.forEach(reader -> layouts.add(0, reader.requiredColumns()));
    try {
      return Table.openAny(path, format.table(), layouts);
    } catch (MissingColumnsException e) {
      throw new BadInputException(
          e.getMessage()
              + "\nSay which column is which, as in --column orderId='Order No' --column sku=Item.");
    }
  }

  private void take(Row row) {
    String orderId = reader.orderId(row);
    if (spool.add(orderId, reader.read(row, usualCurrency)) > Order.MAX_LINES) {
      throw row.invalid("order %s has over %,d lines".formatted(orderId, Order.MAX_LINES));
    }
  }

  private void check() {
    for (String orderId : spool.orderIds()) {
      Invoice invoice = invoice(orderId);
      invoice
          .skip()
          .ifPresentOrElse(
              reason -> skipped.add(new Skipped(orderId, reason.intern())),
              () -> {
                digest.update(Json.bytes(List.of(orderId, invoice.order(usualCurrency).lines())));
                saleIds.add(orderId);
              });
    }
    fingerprint = HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  /** Whose layout the file has, such as {@code Shopify}. */
  public String layout() {
    return reader.layout().name();
  }

  /** Whether its orders were paid elsewhere, so that none is charged. */
  public boolean paid() {
    return reader.takesPaidOrders();
  }

  /** The orders to place, as they come in the file. */
  public List<String> saleIds() {
    return saleIds;
  }

  /** Safe to call from several threads. */
  public Order order(String orderId) {
    return invoice(orderId).order(usualCurrency);
  }

  public List<Skipped> skipped() {
    return skipped;
  }

  /** The same for every file with the same sales, however it was saved. */
  public String fingerprint() {
    return fingerprint;
  }

  private Invoice invoice(String orderId) {
    return new Invoice(table, orderId, spool.entriesOf(orderId), sandbox, paid());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    spool.close();
  }
}
