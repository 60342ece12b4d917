@import dev.roundtrip.console.orders.Offer
@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param List<Offer> offers
@param String size = "small"
@for(var offer : offers)<a class="button ${size}" href="${offer.link(visit)}">${visit.words().say("order." + offer.action().key())}</a>@endfor
