@import dev.roundtrip.console.web.Visit
@param Visit visit
@param boolean cutShort
@param String next
@param String link
!{var words = visit.words();}
@if(cutShort)<p class="more" id="cut-short">${words.say("orders.cutShort")}</p>@endif
@if(next != null)<p class="more"><a class="button" href="${link}">${words.say(cutShort ? "orders.goOn" : "next")}</a></p>@endif
