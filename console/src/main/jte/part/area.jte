@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String name
@param String key
@param String stored
@param int rows
@param int max
!{var words = visit.words();}
<label class="field"><span>${words.say(key)}</span>
  <textarea name="${name}" rows="${rows}" maxlength="${max}">${visit.typed(name, stored)}</textarea>
  <small>${words.say(key + ".help")}</small>
</label>
