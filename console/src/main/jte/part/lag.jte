@import dev.roundtrip.console.overview.OverviewPage
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param OverviewPage page
!{var words = visit.words();}
<section class="card" id="lag">
  <h2>${words.say("lag")}</h2>
  @if(page.lag().isEmpty())
    <p class="muted">${words.say("lag.measuring")}</p>
  @elseif(!page.lag().get().ok())
    @template.part.down(visit, page.lag().get())
  @else
    <table>
      <thead><tr><th>${words.say("lag.service")}</th><th>${words.say("status")}</th><th class="number">${words.say("lag.records")}</th></tr></thead>
      <tbody>
      @for(var backlog : page.backlogs())
        <tr>
          <td>${words.name("step", backlog.service())}</td>
          <td>
            @if(!backlog.reading())
              @template.part.badge(Tone.BAD, words.say("lag.stopped"))
            @elseif(backlog.late())
              @template.part.badge(Tone.WARN, words.say("lag.behind", words.since(backlog.since())))
            @else
              @template.part.badge(Tone.GOOD, words.say("lag.fine"))
            @endif
          </td>
          <td class="number">${words.number(backlog.records())}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
</section>
