@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.STOCK, title = words.say("stock.add"), content = @`
<a class="back" href="${Urls.of("/console/stock", "warehouse", page)}">${words.say("section.stock")}</a>
<header class="head"><h1>${words.say("stock.add")}</h1></header>
<form class="card form" method="post" action="/console/stock/add">
  @template.part.guard(visit)
  @template.part.field(visit = visit, name = "warehouse", key = "stock.warehouse", stored = page, max = 128, required = true)
  @template.part.field(visit = visit, name = "sku", key = "stock.sku", max = 128, required = true)
  @template.part.field(visit = visit, name = "onHand", key = "stock.first", mode = "numeric", required = true)
  <div class="actions"><button class="primary">${words.say("stock.add.yes")}</button></div>
</form>
`)
