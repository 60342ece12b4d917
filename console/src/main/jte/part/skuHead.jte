@import dev.roundtrip.api.stock.StockView
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.words.Words
@param Words words
@param String title
@param StockView level
<a class="back" href="${Urls.of("/console/stock", "warehouse", level.warehouse())}">${words.say("section.stock")}</a>
<header class="head"><div><h1>${title}</h1><p>${words.say("stock.in", level.warehouse())}</p></div></header>
@template.part.levels(words, level.onHand(), level.confirming(), level.confirmed())
