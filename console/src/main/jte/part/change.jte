@import dev.roundtrip.api.orders.ChangeKind
@import dev.roundtrip.api.orders.ChangeStatus
@import dev.roundtrip.api.orders.ChangeView
@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.orders.Offer
@import dev.roundtrip.console.orders.OrderAction.Subject
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param OrderView order
@param ChangeView change
!{var words = visit.words();}
!{var ended = change.status() == ChangeStatus.FAILED || change.status() == ChangeStatus.CANCELLED;}
!{var label = change.label();}
@template.part.item(
  title = @`${words.say("part." + change.kind(), change.id())} @template.part.badge(Tone.of(change.status()), words.name("change", change.status().name())) @if(change.kind() != ChangeKind.ADDRESS)<span class="${ended ? "struck" : null}">${words.money(change.amount(), order.currency())}</span>@endif`,
  facts = @`
    @template.part.units(words, change.lines())
    @if(change.reason() != null)<p class="muted">${words.name("change.reason", change.reason())}</p>@endif
    @if(change.refundId() != null)<code>${change.refundId()}</code>@endif
    @if(label != null)<p><small class="muted">${words.say("label.return", words.name("parcel", label.status().name()))}</small> @template.part.tracking(words, label)</p>@endif`,
  actions = @`@if(label != null)@template.part.print(visit, order, label)@endif @template.part.offers(visit, Offer.to(visit, order, Subject.RETURN, change.id()))`)
