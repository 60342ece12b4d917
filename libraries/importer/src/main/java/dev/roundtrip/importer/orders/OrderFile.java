package dev.roundtrip.importer.orders;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.Sha256;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Findings;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Row;
import dev.roundtrip.tables.Table;
import dev.roundtrip.tables.UnreadColumns;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
  private final UnreadColumns unread;
  private final RowSpool spool;

  /** Orders with a row that cannot be read, of whose sums nothing can be said. */
  private final Set<String> incomplete = new HashSet<>();

  private final List<String> saleIds = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final MessageDigest digest = Sha256.newDigest();
  private String fingerprint = "";

  private OrderFile(Table table, OrderRowReader reader, boolean sandbox) {
    this.table = table;
    this.reader = reader;
    this.usualCurrency = reader.usualCurrency(table.file());
    this.unread =
        new UnreadColumns(
            table,
            reader.columnsRead(),
            reader.layout()::isFamiliar,
            words -> Bearing.of(words) != Bearing.NOTHING);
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
            .filter(candidate -> table.hasAll(candidate.requiredColumns()))
            .findFirst()
            .orElseThrow();
    if (format.paid() && !Marks.canShowPayment(table, reader)) {
      throw new RefusedFileException(path, OrderPhrases.NO_PAYMENT_COLUMN.with());
    }
    OrderFile file = new OrderFile(table, reader, sandbox);
    try {
      table.scan(file::take, reader.checks(file.usualCurrency));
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
    List<Column> fields = Stream.of(OrderField.values()).map(OrderField::column).toList();
    return Table.openAny(path, format.table(), fields, layouts);
  }

  private void take(Row row) {
    String orderId = reader.orderId(row);
    try {
      if (spool.add(orderId, reader.read(row, usualCurrency, unread)) == Order.MAX_LINES + 1) {
        throw row.invalid(OrderPhrases.TOO_MANY_LINES.with(orderId, Order.MAX_LINES));
      }
    } catch (RefusedFileException e) {
      incomplete.add(orderId);
      throw e;
    }
  }

  private void check() {
    for (String orderId : spool.orderIds()) {
      if (!incomplete.contains(orderId)) {
        table.attempt(() -> check(orderId));
      }
    }
    table.refuseIfFaulty();
    unread.note();
    fingerprint = HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  private void check(String orderId) {
    Invoice invoice = invoice(orderId);
    invoice.checkUnread(unread);
    Optional<String> skip = invoice.skip();
    if (skip.isPresent()) {
      skipped.add(new Skipped(orderId, skip.get().intern()));
    } else {
      invoice.check(usualCurrency);
      digest.update(Json.bytes(List.of(orderId, invoice.lines())));
      saleIds.add(orderId);
    }
  }

  public Findings notes() {
    return table.notes();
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
    return new Invoice(table, reader, orderId, spool.entriesOf(orderId), sandbox);
  }

  @Override
  public void close() {
    spool.close();
  }
}
