@import dev.roundtrip.base.SearchText
@import dev.roundtrip.console.orders.OrderListPage
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param OrderListPage page
!{var words = visit.words();}
!{var listing = page.listing();}
@template.layout(visit = visit, section = Section.ORDERS, title = words.say("section.orders"), content = @`
<header class="head"><h1>${words.say("section.orders")}</h1></header>
<form class="inline filters finder" role="search" action="/console/orders">
  @for(var kept : page.asked().entrySet())
    @if(!OrderListPage.FIELDS.contains(kept.getKey()))<input type="hidden" name="${kept.getKey()}" value="${kept.getValue()}">@endif
  @endfor
  @template.part.field(visit = visit, name = "search", key = "orders.search", stored = page.asked().get("search"), type = "search", max = SearchText.MAX_LENGTH)
  <label class="field"><span>${words.say("stock.warehouse")}</span><input name="warehouse" value="${page.asked().get("warehouse")}" list="warehouses" placeholder="${words.say("status.all")}" autocomplete="off"></label>
  <datalist id="warehouses">@for(var warehouse : page.warehouses())<option value="${warehouse}"></option>@endfor</datalist>
  @template.part.field(visit = visit, name = "from", key = "orders.from", stored = page.asked().get("from"), type = "date")
  @template.part.field(visit = visit, name = "to", key = "orders.to", stored = page.asked().get("to"), type = "date")
  <button>${words.say("search")}</button>
  <small class="muted" id="days">${words.say("orders.zone", words.zone().getId())}</small>
</form>
<nav class="chips" aria-label="${words.say("orders.filter")}">
  @for(var choice : OrderListPage.CHOICES)
    <a href="${page.link(choice)}" aria-current="${choice.equals(page.show()) ? "true" : null}">${words.name("status", choice)}</a>
  @endfor
</nav>
<section class="card" id="found">
  @if(page.filtered())
    <header><h2>${page.figure(words).isEmpty() ? words.say("orders.found") : String.join(" · ", page.figure(words))}</h2><a href="/console/orders">${words.say("orders.clear")}</a></header>
  @endif
  @if(page.exact().isPresent())<p id="exact">${words.say("orders.exact")} <a href="${OrderPage.link(page.exact().get())}">${page.exact().get()}</a></p>@endif
  @if(page.upgrading())
    @template.part.notice(visit, Notice.of(Tone.WARN, words.say("orders.upgrading")))
  @elseif(!listing.orders().isEmpty())
    @template.part.orderRows(words, listing.orders())
  @elseif(listing.next() == null)
    @template.part.empty(visit, page.filtered() ? "orders.noMatch" : "orders.none", "orders")
  @endif
  @template.part.moreOrders(visit, listing.wasCutShort(), listing.next(), page.nextLink())
</section>
`)
