@import dev.roundtrip.api.steps.StepStatus
@import dev.roundtrip.console.orders.OrderLinks
@import dev.roundtrip.console.overview.OverviewPage
@import dev.roundtrip.console.remote.Fetch
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.runtime.http.Access
@param Visit visit
@param String step
@param Fetch<StepStatus> fetch
@param OverviewPage page
!{var words = visit.words();}
<section class="card provider" id="step-${step}">
  <header>
    <h3>${words.name("step", step)}</h3>
    @if(!fetch.ok())
      @template.part.badge(Tone.BAD, words.say("health.down"))
    @elseif(fetch.get().paused())
      @template.part.badge(Tone.WARN, words.say("health.paused"))
    @elseif(fetch.get().trouble() != null)
      @template.part.badge(Tone.BAD, words.say("health.trouble"))
    @elseif(page.slow(step))
      @template.part.badge(Tone.WARN, words.say("health.slow"))
    @else
      @template.part.badge(Tone.GOOD, words.say("health.good"))
    @endif
  </header>
  @if(fetch.ok())
    !{var health = fetch.get();}
    !{var action = health.paused() ? "resume" : "pause";}
    <dl class="facts">
      <div><dt>${words.say("health.open")}</dt><dd><a href="${OrderLinks.heldUpBy(step)}">${words.number(page.heldUpBy(step, health))}</a></dd></div>
      <div><dt>${words.say("health.inFlight")}</dt><dd>${words.number(health.callsInFlight())}</dd></div>
      <div><dt>${words.say("health.queued")}</dt><dd>${words.number(health.callsQueued())}</dd></div>
    </dl>
    @if(visit.may(Access.OPERATE))
      <form method="post" action="/console/${action}" id="${action}-${step}">
        @template.part.guard(visit)<button name="step" value="${step}" class="${health.paused() ? "primary" : ""}">${words.say("health." + action, words.name("step", step))}</button>
      </form>
    @endif
  @else
    @template.part.down(visit, fetch)
  @endif
</section>
