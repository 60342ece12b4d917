@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.stock.StockPages
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.runtime.http.Access
@import java.util.List
@param Visit visit
@param StockPages.Shelves page
!{var words = visit.words();}
!{var sum = page.sum();}
@template.layout(visit = visit, section = Section.STOCK, title = words.say("section.stock"), content = @`
<header class="head">
  <h1>${words.say("section.stock")}</h1>
  <form class="inline" role="search" action="/console/stock">
    <input type="hidden" name="warehouse" value="${page.warehouse()}">
    <input type="search" name="search" value="${page.search()}" aria-label="${words.say("stock.search")}" placeholder="${words.say("stock.search")}">
    <button>${words.say("search")}</button>
    @if(visit.may(Access.HANDLE))<a class="button" href="${Urls.of("/console/stock/upload", "warehouse", page.warehouse())}">${words.say("upload")}</a>@endif
    @if(visit.may(Access.HANDLE))<a class="button primary" href="${Urls.of("/console/stock/add", "warehouse", page.warehouse())}">${words.say("stock.add")}</a>@endif
  </form>
</header>
<nav class="chips" aria-label="${words.say("stock.warehouse")}">
  @for(var warehouse : page.warehouses())<a href="${Urls.of("/console/stock", "warehouse", warehouse, "search", page.search())}" aria-current="${warehouse.equals(page.warehouse()) ? "page" : null}">${words.say("stock.in", warehouse)}</a>@endfor
</nav>
@template.part.levels(words, sum.onHand(), sum.confirming(), sum.confirmed(), "stock.available.total")
<section class="card">
  @if(page.found().namesMissing())<p class="consequence">${words.say("stock.noNames")}</p>@endif
  @if(page.listing().stock().isEmpty())
    @template.part.empty(visit, page.search().isEmpty() ? "stock.none" : page.listing().next() != null ? "stock.notYet" : "stock.noMatch", "stock")
  @else
    <table class="rows">
      <thead><tr><th>SKU</th>@for(var key : List.of("onHand", "confirming", "confirmed", "available"))<th class="number">${words.say("stock." + key)}</th>@endfor<td></td></tr></thead>
      <tbody>
      @for(var level : page.listing().stock())
        <tr>
          <td class="name whole"><a href="${Urls.of("/console/stock/history", "warehouse", page.warehouse(), "sku", level.sku())}">${level.sku()}</a> @if(level.shortBy() > 0)@template.part.badge(Tone.WARN, words.say("stock.short", level.shortBy()))@elseif(level.tracked() && level.available() == 0)@template.part.badge(Tone.WARN, words.say("stock.soldOut"))@endif@if(page.found().names().containsKey(level.sku()))<p class="muted">${page.found().names().get(level.sku())}</p>@endif</td>
          @if(level.tracked())
            <td class="number" data-label="${words.say("stock.onHand")}">${words.number(level.onHand())}</td>
            <td class="number" data-label="${words.say("stock.confirming")}">${words.number(level.confirming())}</td>
            <td class="number" data-label="${words.say("stock.confirmed")}">${words.number(level.confirmed())}</td>
            <td class="number" data-label="${words.say("stock.available")}"><strong>${words.number(level.available())}</strong></td>
            <td class="number">@if(visit.may(Access.HANDLE))<a class="button small" aria-label="${words.say("stocktake.title", level.sku())}" href="${Urls.of("/console/stock/count", "warehouse", page.warehouse(), "sku", level.sku())}">${words.say("stocktake")}</a>@endif @if(visit.may(Access.HANDLE))<a class="button small" aria-label="${words.say("adjust.title", level.sku())}" href="${Urls.of("/console/stock/adjust", "warehouse", page.warehouse(), "sku", level.sku())}">${words.say("stock.adjust")}</a>@endif</td>
          @else
            <td colspan="5" class="number muted">${words.say("stock.untracked")}</td>
          @endif
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
  @if(page.listing().next() != null)<p class="more"><a class="button" href="${Urls.of("/console/stock", "warehouse", page.warehouse(), "search", page.search(), "after", page.listing().next())}">${words.say("next")}</a></p>@endif
</section>
`)
