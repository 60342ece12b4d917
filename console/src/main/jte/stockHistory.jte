@import dev.roundtrip.console.stock.StockHistoryPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param StockHistoryPage page
!{var words = visit.words();}
!{var title = words.say("history.title", page.level().sku());}
@template.layout(visit = visit, section = Section.STOCK, title = title, content = @`
@template.part.skuHead(words, title, page.level())
<section class="card">
  <p class="muted">${words.say("history.intro", StockHistoryPage.MAX_SHOWN, words.zone().getId())}</p>
  <table class="rows" id="history">
    <thead><tr><th>${words.say("history.what")}</th><th>${words.say("time")}</th><th class="number">${words.say("adjust.change")}</th><th class="number">${words.say("stock.onHand")}</th><th>${words.say("history.by")}</th><th>${words.say("adjust.reason")}</th></tr></thead>
    <tbody>
    @for(var change : page.changes())
      <tr>
        <td class="name whole">${words.name("history", change.kind())}</td>
        <td>@if(change.time() != null)@template.part.time(words, change.time())@endif</td>
        <td class="number" data-label="${words.say("adjust.change")}">${change.units() > 0 ? "+" : ""}${words.number(change.units())}</td>
        <td class="number" data-label="${words.say("stock.onHand")}">${words.number(change.onHand())}</td>
        <td>${change.by()}</td>
        <td class="prose">${change.reason()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</section>
`)
