@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String key
@param String icon
!{var words = visit.words();}
<div class="empty">@template.part.icon(icon)<h3>${words.say(key)}</h3><p>${words.say(key + ".help")}</p></div>
