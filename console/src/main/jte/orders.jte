@import dev.roundtrip.console.orders.OrderListPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param OrderListPage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.ORDERS, title = words.say("section.orders"), content = @`
<header class="head">
  <h1>${words.say("section.orders")}</h1>
  <form class="inline" role="search" action="/console/orders">
    <input type="hidden" name="show" value="${page.show()}">
    <input type="search" name="search" value="${page.search()}" aria-label="${words.say("orders.search")}" placeholder="${words.say("orders.search")}">
    <button>${words.say("search")}</button>
  </form>
</header>
<nav class="chips" aria-label="${words.say("orders.filter")}">
  @for(var choice : OrderListPage.CHOICES)
    <a href="${page.link(choice)}" aria-current="${choice.equals(page.show()) ? "true" : null}">${words.name("status", choice)}</a>
  @endfor
</nav>
<section class="card">
  @if(!page.listing().orders().isEmpty())
    @template.part.orderRows(words, page.listing().orders())
  @elseif(page.listing().next() != null)
    @template.part.empty(visit, "orders.notYet", "orders")
  @else
    @template.part.empty(visit, page.filtered() ? "orders.noMatch" : "orders.none", "orders")
  @endif
  @if(page.listing().next() != null)<p class="more"><a class="button" href="${page.nextLink()}">${words.say("next")}</a></p>@endif
</section>
`)
