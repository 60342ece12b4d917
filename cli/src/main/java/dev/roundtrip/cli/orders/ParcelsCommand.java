package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.AsPacked;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelSize;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.cli.ExitStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code roundtrip parcels}. */
@Command(
    name = "parcels",
    description = "Pack, label, dispatch and void an order's parcels.",
    subcommands = {
      ParcelsCommand.Pack.class,
      LabelCommand.class,
      ParcelsCommand.DispatchOne.class,
      ParcelsCommand.VoidOne.class
    })
public final class ParcelsCommand {
  @Command(name = "pack", description = "Buy a parcel's label, or record your own.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Pack extends PartCommand {
    @Option(
        names = "--line",
        converter = UnitsConverter.class,
        paramLabel = UnitsConverter.LABEL,
        description = "What is in it. Without this, all that is unpacked.")
    @Nullable List<Units> lines;

    @Option(
        names = "--service",
        paramLabel = "NAME",
        description = "As in shipping.services. Without this, the buyer's choice.")
    @Nullable String service;

    @ArgGroup(exclusive = false)
    @Nullable Size size;

    @Mixin OwnLabel own;

    @Override
    Call<OrderView> request() {
      ParcelSize parcel =
          size == null ? null : new ParcelSize(size.grams, size.length, size.width, size.height);
      return OrderApi.PACK.with(
          new NewParcel(id, lines, parcel, service, own.carrier, own.trackingCode), orderId);
    }

    @Override
    int verdict(OrderView order) {
      return order.parcel(id).map(PartCommand::verdictOnLabel).orElse(ExitStatus.UNPROVED);
    }
  }

  static final class Size {
    @Option(
        names = "--weight-grams",
        required = true,
        paramLabel = "N",
        description = "Its weight.")
    long grams;

    @Option(names = "--length-mm", paramLabel = "N", description = "Its length.")
    @Nullable Long length;

    @Option(names = "--width-mm", paramLabel = "N", description = "Its width.")
    @Nullable Long width;

    @Option(names = "--height-mm", paramLabel = "N", description = "Its height.")
    @Nullable Long height;
  }

  @Command(
      name = "dispatch",
      description = "Record that one parcel leaves. Hand it over only if this exits 0.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class DispatchOne extends PartCommand {
    @Mixin RevisionOption packed;

    @Override
    Call<OrderView> request() {
      return OrderApi.DISPATCH_PARCEL.with(new AsPacked(packed.revision), orderId, id);
    }

    @Override
    int verdict(OrderView order) {
      return ExitStatus.FINE;
    }
  }

  @Command(name = "void", description = "Void a parcel's label, and unpack its goods.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class VoidOne extends PartCommand {
    @Mixin RevisionOption packed;

    @Override
    Call<OrderView> request() {
      return OrderApi.VOID_PARCEL.with(new AsPacked(packed.revision), orderId, id);
    }

    @Override
    int verdict(OrderView order) {
      return switch (order.parcel(id).orElseThrow().status()) {
        case VOIDED, FAILED -> ExitStatus.FINE;
        case LABELLING, READY -> ExitStatus.UNPROVED;
        case DISPATCHED, DELIVERED -> ExitStatus.FAULT_FOUND;
      };
    }
  }
}
