@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.stock.StockPages
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param StockPages.Adjustment page
!{var words = visit.words();}
!{var title = page.level().map(level -> words.say("adjust.title", level.sku())).orElse(words.say("stock.add"));}
@template.layout(visit = visit, section = Section.STOCK, title = title, content = @`
<a class="back" href="${Urls.of("/console/stock", "warehouse", page.warehouse())}">${words.say("section.stock")}</a>
<header class="head"><div><h1>${title}</h1><p>${words.say("stock.in", page.warehouse())}</p></div></header>
@if(page.level().isPresent())
  @template.part.levels(words, page.level().get().onHand(), page.level().get().confirming(), page.level().get().confirmed())
@endif
<form class="card form" method="post" action="/console/stock/adjust">
  @template.part.guard(visit)
  <input type="hidden" name="warehouse" value="${page.warehouse()}">
  <input type="hidden" name="adjustment" value="${visit.typed("adjustment", page.id())}">
  @if(page.level().isPresent())
    <input type="hidden" name="sku" value="${page.level().get().sku()}">
  @else
    @template.part.field(visit = visit, name = "sku", key = "adjust.sku", max = 128, required = true)
  @endif
  @template.part.field(visit = visit, name = "change", key = "adjust.change", required = true)
  @template.part.field(visit = visit, name = "reason", key = "adjust.reason", max = 500, required = true)
  <div class="actions"><button class="primary">${words.say("adjust.yes")}</button></div>
</form>
`)
