@import dev.roundtrip.api.stock.StockView
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param StockView page
!{var words = visit.words();}
!{var title = words.say("stocktake.title", page.sku());}
@template.layout(visit = visit, section = Section.STOCK, title = title, content = @`
@template.part.skuHead(words, title, page)
<form class="card form" method="post" action="/console/stock/count">
  @template.part.guard(visit)
  <input type="hidden" name="warehouse" value="${page.warehouse()}">
  <input type="hidden" name="sku" value="${page.sku()}">
  <input type="hidden" name="expectedOnHand" value="${page.onHand()}">
  @template.part.field(visit = visit, name = "onHand", key = "stocktake.onHand", stored = visit.input().text("onHand"), mode = "numeric", required = true)
  <div class="actions"><button class="primary">${words.say("stocktake.yes")}</button></div>
</form>
`)
