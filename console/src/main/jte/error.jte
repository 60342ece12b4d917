@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Notice page
!{var words = visit.words();}
@template.layout(visit = visit, section = null, title = words.say("error"), content = @`
<header class="head"><h1>${words.say("error")}</h1></header>
@template.part.notice(visit, page)
<div class="actions"><a class="button" href="${visit.here()}">${words.say("error.again")}</a><a class="button" href="/">${words.say("error.home")}</a></div>
`)
