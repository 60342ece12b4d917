package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An order's parcels and changes, and what is still to pack. */
record PartTables(OrderView order) {
  /** Each table that has rows, after an empty line. */
  void print(PrintWriter out) {
    if (!order.parcels().isEmpty()) {
      TextTable parcels = new TextTable("Parcel", "Status", "From", "Goods", "Label").indent(2);
      order
          .parcels()
          .forEach(
              parcel ->
                  parcels.row(
                      parcel.id(),
                      parcel.status(),
                      parcel.warehouse(),
                      goods(parcel.lines()),
                      label(parcel)));
      out.println();
      parcels.print(out);
    }
    if (!order.changes().isEmpty()) {
      TextTable changes =
          new TextTable("Change", "Status", "Kind", "Amount", "Goods", "").indent(2).alignRight(3);
      order
          .changes()
          .forEach(
              change ->
                  changes.row(
                      change.id(),
                      change.status(),
                      OrderText.lowerCase(change.kind().name()),
                      change.amount() == 0 ? "" : Words.money(change.amount(), order.currency()),
                      goods(change.lines()),
                      remark(change)));
      out.println();
      changes.print(out);
    }
    if (order.revision() > 1 || !order.unpacked().isEmpty()) {
      TextTable packing = new TextTable().indent(2).row("revision", order.revision());
      if (!order.unpacked().isEmpty()) {
        packing.row("to pack", goods(order.unpacked()));
      }
      out.println();
      packing.print(out);
    }
  }

  private static String remark(ChangeView change) {
    ParcelView label = change.label();
    if (label != null) {
      return "label " + label.status() + Words.aside(label(label));
    }
    return OrderText.lowerCase(requireNonNullElse(change.reason(), ""));
  }

  private static String label(ParcelView parcel) {
    return Stream.of(parcel.carrier(), parcel.trackingCode(), parcel.scan(), parcel.code())
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" "));
  }

  private static String goods(List<Units> lines) {
    return lines.stream()
        .map(line -> line.sku() + " × " + line.quantity() + Words.aside(line.warehouse()))
        .collect(Collectors.joining(", "));
  }
}
