@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.warehouse.WarehousePage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param WarehousePage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.WAREHOUSE, title = words.say("section.warehouse"), content = @`
<header class="head">
  <h1>${words.say("stock.in", page.warehouse())}</h1>
  <form class="inline" action="/console/warehouse">
    <input type="hidden" name="show" value="${page.show()}">
    <select name="warehouse" aria-label="${words.say("stock.warehouse")}">
      @for(var warehouse : page.warehouses())<option value="${warehouse}" selected="${warehouse.equals(page.warehouse())}">${warehouse}</option>@endfor
    </select>
    <button>${words.say("show")}</button>
  </form>
</header>
<nav class="tabs" aria-label="${words.say("tabs")}">
  @for(var choice : WarehousePage.CHOICES)
    <a href="${page.link(choice, null)}" aria-current="${choice.equals(page.show()) ? "page" : null}">${words.say("warehouse." + choice)}</a>
  @endfor
</nav>
@if(page.work().isEmpty() && page.next() == null)
  <section class="card">@template.part.empty(visit = visit, key = "warehouse." + page.show() + ".none", icon = "good")</section>
@endif
@for(var work : page.work())
  !{var order = work.order();}
  <section class="card">
    <header>
      <h2><a href="${OrderPage.link(order.orderId())}">${order.orderId()}</a> @if(order.revision() > 1)@template.part.badge(Tone.WARN, words.say("order.revision", order.revision()))@endif</h2>
      <small class="muted">@template.part.time(words, order.placedAt())</small>
    </header>
    @for(var stuck : order.stuck())<p class="consequence">${Explanation.outstanding(words, stuck)}</p>@endfor
    <ul class="items">
      @if(!work.unpacked().isEmpty())@template.part.unpacked(visit, order, page.warehouse(), work.unpacked())@endif
      @for(var parcel : work.parcels())@template.part.parcel(visit, order, parcel)@endfor
      @for(var change : work.returns())@template.part.change(visit, order, change)@endfor
    </ul>
  </section>
@endfor
@template.part.moreOrders(visit, page.cutShort(), page.next(), page.link(page.show(), page.next()))
`)
