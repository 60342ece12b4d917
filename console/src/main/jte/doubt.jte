@import dev.roundtrip.console.orders.DoubtPage
@import dev.roundtrip.console.orders.OrderLinks
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param DoubtPage page
!{var words = visit.words();}
!{var givenUp = page.givenUp();}
@template.layout(visit = visit, section = Section.ORDERS, title = words.say("orders.money.IN_DOUBT"), live = true, content = @`
<div id="doubt" data-live>
<header class="head"><div><h1>${words.say("orders.money.IN_DOUBT")}</h1><p>${words.say("alert.doubt.meaning")}</p></div></header>
@if(!page.unanswered().ok())
  @template.part.down(visit, page.unanswered())
@elseif(!page.waiting().isEmpty())
  !{var next = page.unanswered().get().next();}
  <section class="card" id="unanswered">
    <h2>${words.say("doubt.unanswered")}</h2>
    @template.part.orderRows(words, page.waiting())
    @template.part.moreOrders(visit, false, next, Urls.of(OrderLinks.IN_DOUBT, "afterId", next))
  </section>
@endif
@if(!givenUp.orders().isEmpty() || givenUp.next() != null)
  <section class="card" id="given-up">
    <h2>${words.say("doubt.givenUp")}</h2>
    @template.part.orderRows(words, givenUp.orders())
    @template.part.moreOrders(visit, givenUp.wasCutShort(), givenUp.next(), Urls.of(OrderLinks.IN_DOUBT, "after", givenUp.next()))
  </section>
@endif
@if(page.isEmpty())<section class="card">@template.part.empty(visit, "doubt.none", "good")</section>@endif
</div>
`)
