@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.api.orders.Units
@import dev.roundtrip.console.orders.Offer
@import dev.roundtrip.console.orders.OrderAction.Subject
@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param OrderView order
@param String warehouse
@param List<Units> units
!{var words = visit.words();}
@template.part.item(
  title = @`${words.say("order.unpacked")} <small class="muted">${words.say("stock.in", warehouse)}</small>`,
  facts = @`@template.part.units(words, units)`,
  actions = @`@template.part.offers(visit, Offer.to(visit, order, Subject.WAREHOUSE, warehouse))`)
