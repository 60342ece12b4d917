@import dev.roundtrip.console.audit.TopicPages
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param TopicPages.Letters page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.AUDIT, title = words.say("tab.dead-letters"), content = @`
@template.part.auditHead(visit, "dead-letters")
<section class="card">
  @if(page.latest().isEmpty())
    @template.part.empty(visit, "letters.none", "good")
  @else
    <p class="muted">${words.say("letters.intro")}</p>
    <table class="rows">
      <thead><tr><th>${words.say("letters.origin")}</th><th>${words.say("time")}</th><th>${words.say("letters.key")}</th><th>${words.say("letters.readers")}</th>@if(words.readsEnglish())<th>${words.say("detail")}</th>@endif</tr></thead>
      <tbody>
      @for(var letter : page.latest())
        <tr>
          <td class="name">${letter.origin().toString()} @if(letter.resent() != null)@template.part.badge(Tone.GOOD, words.say("letters.resent"))@endif</td>
          <td>@template.part.time(words, letter.time())</td>
          <td class="name">${letter.key()}</td>
          <td>${String.join(", ", letter.readers())}</td>
          @if(words.readsEnglish())<td class="prose">${letter.error()}</td>@endif
        </tr>
      @endfor
      </tbody>
    </table>
    @if(page.total() > page.latest().size())<p class="muted">${words.say("shown", page.latest().size(), page.total())}</p>@endif
  @endif
</section>
`)
