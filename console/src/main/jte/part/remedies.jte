@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.runtime.http.Access
@param Visit visit
@param OrderView order
@param String size = ""
@if(visit.may(Access.OPERATE) && !order.retryable().isEmpty())
  <a class="button ${size.isEmpty() ? "primary" : size}" href="${Urls.of("/console/attention/retry", "id", order.orderId())}">${visit.words().say("retry.one")}</a>
@endif
@if(visit.may(Access.OPERATE) && !order.settleable().isEmpty())
  <a class="button ${size}" href="${Urls.of("/console/attention/settle", "id", order.orderId())}">${visit.words().say("settle.open")}</a>
@endif
