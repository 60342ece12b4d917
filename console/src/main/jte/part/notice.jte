@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param Notice notice
!{var words = visit.words();}
<div class="notice ${notice.tone().style()}" role="${notice.tone() == Tone.BAD ? "alert" : "status"}" data-source="${notice.source().isEmpty() ? null : notice.source()}">
  @template.part.icon(notice.tone().style())
  <div>
    <p>${notice.text()}</p>
    @if(!notice.detail().isEmpty())
      <details><summary>${words.say("detail")}</summary><code lang="en">${notice.detail()}</code></details>
    @endif
  </div>
</div>
