@import dev.roundtrip.console.stock.StockPages
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param StockPages.Adjustment page
!{var words = visit.words();}
!{var level = page.level();}
!{var title = words.say("adjust.title", level.sku());}
@template.layout(visit = visit, section = Section.STOCK, title = title, content = @`
@template.part.skuHead(words, title, level)
<form class="card form" method="post" action="/console/stock/adjust">
  @template.part.guard(visit)
  <input type="hidden" name="warehouse" value="${level.warehouse()}">
  <input type="hidden" name="adjustment" value="${visit.typed("adjustment", page.id())}">
  <input type="hidden" name="sku" value="${level.sku()}">
  @template.part.field(visit = visit, name = "change", key = "adjust.change", required = true)
  @template.part.field(visit = visit, name = "reason", key = "adjust.reason", max = 500, required = true)
  <div class="actions"><button class="primary">${words.say("adjust.yes")}</button></div>
</form>
`)
