package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;

/** A label to print. It shows an address, so it passes through and is never kept. */
public final class LabelDownload {
  private static final String PATH = "/console/label";

  private LabelDownload() {}

  public static void addTo(Site site) {
    site.page(PATH, Access.PRINT, LabelDownload::send);
  }

  public static boolean offered(Visit visit, ParcelView parcel) {
    return visit.may(Access.PRINT)
        && parcel.shipmentId() != null
        && parcel.status() == ParcelStatus.READY;
  }

  public static String link(OrderView order, ParcelView parcel, LabelFormat format) {
    return Urls.of(
        PATH, "id", order.orderId(), "parcel", parcel.id(), "format", format.extension());
  }

  private static Reply send(Visit visit) {
    String orderId = visit.input().id("id");
    String parcelId = visit.input().id("parcel");
    LabelFormat format = LabelFormat.named(visit.input().text("format")).orElse(LabelFormat.PDF);
    String name = (orderId + "-" + parcelId).replaceAll("[^\\w-]", "_") + "." + format.extension();
    return Reply.of(
            200, format.mediaType(), visit.services().labels().file(orderId, parcelId, format))
        .with("Content-Disposition", "attachment; filename=\"" + name + "\"");
  }
}
