@import dev.roundtrip.console.overview.OverviewPage
@import dev.roundtrip.console.questions.FallbackNotice
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param OverviewPage page
!{var words = visit.words();}
<section class="card provider" id="model">
  <header>
    <h3>${words.say("health.model")}</h3>
    @if(!page.answers().ok())
      @template.part.badge(Tone.BAD, words.say("health.down"))
    @elseif(page.modelFailing())
      @template.part.badge(Tone.BAD, words.say("health.trouble"))
    @elseif(page.allowance().ok() && page.allowance().get().exhausted())
      @template.part.badge(Tone.WARN, words.say("health." + FallbackNotice.cause(page.allowance().get()).orElseThrow()))
    @else
      @template.part.badge(Tone.GOOD, words.say("health.good"))
    @endif
  </header>
  @if(page.answers().ok())
    !{var recent = page.answers().get();}
    <dl class="facts">
      <div><dt>${words.say("health.questions")}</dt><dd>${words.number(recent.questions())}</dd></div>
      <div><dt>${words.say("cost.calls")}</dt><dd>${words.number(recent.calls())}</dd></div>
      <div><dt>${words.say("cost.errors")}</dt><dd>${words.number(recent.errors())}</dd></div>
    </dl>
    <a class="button" href="/console/cost">${words.say("health.cost")}</a>
  @else
    @template.part.down(visit, page.answers())
  @endif
</section>
