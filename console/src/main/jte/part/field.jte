@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String name
@param String key
@param Object stored = null
@param String type = "text"
@param String mode = null
@param Integer max = null
@param boolean required = false
!{var words = visit.words();}
<label class="field"><span>${words.say(key)}</span>
  <input type="${type}" name="${name}" value="${visit.typed(name, stored)}" inputmode="${mode}" maxlength="${max}" required="${required}" autocomplete="off">
  @if(words.has(key + ".help"))<small>${words.say(key + ".help")}</small>@endif
</label>
