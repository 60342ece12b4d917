@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.api.orders.ParcelView
@import dev.roundtrip.console.orders.Offer
@import dev.roundtrip.console.orders.OrderAction.Subject
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param OrderView order
@param ParcelView parcel
!{var words = visit.words();}
@template.part.item(
  title = @`${words.say("part.PARCEL", parcel.id())} @template.part.badge(Tone.of(parcel.status()), words.name("parcel", parcel.status().name())) <small class="muted">${words.say("stock.in", parcel.warehouse())}</small>`,
  facts = @`@template.part.units(words, parcel.lines()) @template.part.tracking(words, parcel)`,
  actions = @`@template.part.print(visit, order, parcel) @template.part.offers(visit, Offer.to(visit, order, Subject.PARCEL, parcel.id()))`)
