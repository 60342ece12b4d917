@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.orders.Amounts
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.Offer
@import dev.roundtrip.console.orders.OrderAction
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param OrderView order
!{var words = visit.words();}
@for(var stuck : order.stuck())
  !{var amount = Amounts.atStake(order, stuck);}
  @template.part.item(
    title = @`${Explanation.subject(words, order, stuck)} @if(amount > 0)<span>${words.money(amount, order.currency())}</span>@endif <small class="muted">${words.say("attention.waiting", words.since(stuck.since()))}</small>`,
    facts = @`<p class="muted">${Explanation.outstanding(words, stuck)}</p>`,
    actions = @`@template.part.offers(visit, Offer.to(visit, order, OrderAction.Subject.STUCK, OrderAction.nameOf(stuck)))`)
@endfor
