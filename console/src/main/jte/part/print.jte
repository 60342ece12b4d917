@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.api.orders.ParcelView
@import dev.roundtrip.base.LabelFormat
@import dev.roundtrip.console.orders.LabelDownload
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param OrderView order
@param ParcelView parcel
@if(LabelDownload.offered(visit, parcel))
  <a class="button small" href="${LabelDownload.link(order, parcel, LabelFormat.PDF)}">${visit.words().say("label.print")}</a>
  <a href="${LabelDownload.link(order, parcel, LabelFormat.ZPL)}"><small>ZPL</small></a>
@endif
