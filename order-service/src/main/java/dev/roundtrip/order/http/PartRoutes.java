package dev.roundtrip.order.http;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.orders.AddressChange;
import dev.roundtrip.api.orders.AsPacked;
import dev.roundtrip.api.orders.Cancellation;
import dev.roundtrip.api.orders.Dispatch;
import dev.roundtrip.api.orders.NewParcel;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.order.http.Commands.Command;
import dev.roundtrip.order.rules.ChangeRules;
import dev.roundtrip.order.rules.DispatchRules;
import dev.roundtrip.order.rules.OrderRules;
import dev.roundtrip.order.rules.ParcelRules;
import dev.roundtrip.order.rules.PartWork;
import dev.roundtrip.order.rules.ReturnRules;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.schemas.Order;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What happens after the sale: cancellations, refunds, returns, addresses and parcels. */
public final class PartRoutes {
  private final Commands commands;
  private final ShippingOptions shipping;

  public PartRoutes(Commands commands, ShippingOptions shipping) {
    this.commands = commands;
    this.shipping = shipping;
  }

  public void addTo(Api api) {
    api.serve(OrderApi.CANCEL, Access.ASSIST, this::cancel);
    api.serve(OrderApi.REFUND, Access.ASSIST, this::refund);
    api.serve(OrderApi.CHANGE_ADDRESS, Access.ASSIST, this::changeAddress);
    api.serve(OrderApi.ANNOUNCE_RETURN, Access.ASSIST, this::announceReturn);
    api.serve(OrderApi.CANCEL_RETURN, Access.ASSIST, this::cancelReturn);
    api.serve(OrderApi.RECEIVE_RETURN, Access.RECEIVE, this::receiveReturn);
    api.serve(OrderApi.PACK, Access.HANDLE, this::pack);
    api.serve(OrderApi.VOID_PARCEL, Access.HANDLE, this::voidParcel);
    api.serve(OrderApi.DISPATCH_PARCEL, Access.HANDLE, this::dispatchParcel);
    api.serve(OrderApi.DISPATCH, Access.HANDLE, this::dispatch);
  }

  private static Command change(String feature, String id, Commands.Rule rule) {
    return Command.of(rule).named(feature).until(story -> PartWork.changeAtRest(story, id));
  }

  private static Command parcel(String feature, String id, Commands.Rule rule) {
    return Command.of(rule).named(feature).until(story -> PartWork.parcelAtRest(story, id));
  }

  private CompletionStage<Reply> cancel(Request request) {
    Cancellation body = request.body(Cancellation.class);
    if (body.equals(Cancellation.WHOLE)) {
      return commands.run(
          request, Command.of((story, kept, by, now) -> OrderRules.cancel(story, by, now)));
    }
    String id = ofLines("id", body.id());
    List<Units> lines = ofLines("lines", body.lines());
    long amount = ofLines("amount", body.amount());
    return commands.run(
        request,
        change(
            "A cancellation of lines",
            id,
            (story, kept, by, now) -> ChangeRules.cancelLines(story, id, lines, amount, by, now)));
  }

  private static <T> T ofLines(String field, @Nullable T given) {
    if (given == null) {
      throw Problem.invalid(
          field,
          "is missing. Give id, lines and amount to cancel some lines, or none of them to cancel the whole order");
    }
    return given;
  }

  private CompletionStage<Reply> refund(Request request) {
    NewRefund body = request.body(NewRefund.class);
    return commands.run(
        request,
        change(
                "A refund",
                body.id(),
                (story, kept, by, now) -> ChangeRules.refund(story, kept, body, by, now))
            .revisingIf(body.reason() != null));
  }

  private CompletionStage<Reply> changeAddress(Request request) {
    AddressChange body = request.body(AddressChange.class);
    Order.Address to = OrderForm.accept(body.shippingAddress());
    return commands.run(
        request,
        change(
                "A new address",
                body.id(),
                (story, kept, by, now) ->
                    ChangeRules.changeAddress(story, kept, body.id(), to, by, now))
            .revisingIf(true));
  }

  private CompletionStage<Reply> announceReturn(Request request) {
    NewReturn body = request.body(NewReturn.class);
    if (requireNonNullElse(body.label(), false)) {
      shipping.requireCarrier("label", "cannot be true");
    } else if (body.shippingAddress() != null) {
      throw Problem.invalid("shippingAddress", "is only for a return whose label is true");
    }
    Order.Address from =
        body.shippingAddress() == null ? null : OrderForm.accept(body.shippingAddress());
    return commands.run(
        request,
        change(
                "A return",
                body.id(),
                (story, kept, by, now) -> ReturnRules.announce(story, kept, body, from, by, now))
            .revisingIf(from != null));
  }

  private CompletionStage<Reply> receiveReturn(Request request) {
    Receipt body = request.body(Receipt.class);
    boolean mayRefund = Access.ASSIST.admits(request.caller().role());
    String id = request.id("returnId");
    return commands.run(
        request,
        change(
            "A return",
            id,
            (story, kept, by, now) ->
                mayRefund
                    ? ReturnRules.receive(story, id, body, by, now)
                    : ReturnRules.receiveWithinAnnounced(story, id, body, by, now)));
  }

  private CompletionStage<Reply> cancelReturn(Request request) {
    String id = request.id("returnId");
    return commands.run(
        request,
        change("A return", id, (story, kept, by, now) -> ReturnRules.cancel(story, id, by, now)));
  }

  private CompletionStage<Reply> pack(Request request) {
    NewParcel body = request.body(NewParcel.class);
    LabelCode.SERVICE.check(body.service());
    if (!hasOwnLabel(body.carrier(), body.trackingCode())) {
      shipping.requireCarrier("trackingCode", "is missing");
    } else if (body.parcel() != null || body.service() != null) {
      throw Problem.invalid(
          body.parcel() == null ? "service" : "parcel",
          "is only for a label that is bought, and this parcel has the shop's own");
    }
    return commands.run(
        request,
        parcel(
            "A parcel",
            body.id(),
            (story, kept, by, now) -> ParcelRules.pack(story, body, by, now)));
  }

  private static boolean hasOwnLabel(@Nullable String carrier, @Nullable String trackingCode) {
    LabelCode.CARRIER.check(carrier);
    LabelCode.TRACKING_CODE.check(trackingCode);
    if ((carrier == null) != (trackingCode == null)) {
      throw Problem.invalid(
          carrier == null ? "carrier" : "trackingCode",
          "is missing. The shop's own label needs both carrier and trackingCode");
    }
    return carrier != null;
  }

  private CompletionStage<Reply> voidParcel(Request request) {
    Long revision = request.body(AsPacked.class).revision();
    String id = request.id("parcelId");
    return commands.run(
        request,
        parcel(
            "Voiding a parcel",
            id,
            (story, kept, by, now) -> ParcelRules.voidLabel(story, id, revision, by, now)));
  }

  private CompletionStage<Reply> dispatchParcel(Request request) {
    Long revision = request.body(AsPacked.class).revision();
    String id = request.id("parcelId");
    return commands.dispatch(
        request,
        parcel(
            "Dispatching one parcel",
            id,
            (story, kept, by, now) -> DispatchRules.dispatchParcel(story, id, revision, by, now)));
  }

  private CompletionStage<Reply> dispatch(Request request) {
    Dispatch body = request.body(Dispatch.class);
    Command command =
        Command.of((story, kept, by, now) -> DispatchRules.dispatch(story, body, by, now))
            .namedIf(requireNonNullElse(body.revision(), 1L) > 1, "A dispatch of a later revision")
            .namedIf(hasOwnLabel(body.carrier(), body.trackingCode()), "The shop's own label")
            .until(story -> true);
    return commands.dispatch(request, command);
  }
}
