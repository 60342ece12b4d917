@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String page
!{var words = visit.words();}
@template.layout(visit = visit, section = null, title = words.say("signin"), content = @`
<form class="card form door" method="post" action="/console/sign-in">
  @template.part.guard(visit)<input type="hidden" name="next" value="${page}">
  <h1>${words.say("signin.title")}</h1>
  <label class="field"><span>${words.say("signin.token")}</span><input type="password" name="token" autocomplete="current-password" required autofocus><small>${words.say("signin.token.help")}</small></label>
  <button class="primary">${words.say("signin")}</button>
</form>
`)
