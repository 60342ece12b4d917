@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param List<String> tabs
@param String current
!{var words = visit.words();}
<nav class="tabs screen" aria-label="${words.say("tabs")}">
  @for(var tab : tabs)
    <a href="/console/${tab}" aria-current="${tab.equals(current) ? "page" : null}">${words.name("tab", tab)}</a>
  @endfor
</nav>
