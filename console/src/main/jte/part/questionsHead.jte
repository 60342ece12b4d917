@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param String current
!{var words = visit.words();}
<header class="head"><h1>${words.say("section.questions")}</h1></header>
@template.part.tabs(visit, List.of("questions", "products", "budget"), current)
