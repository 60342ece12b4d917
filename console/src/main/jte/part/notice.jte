@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Undo
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param Notice notice
@param Undo undo = null
!{var words = visit.words();}
<div class="notice ${notice.tone().style()}" role="${notice.tone() == Tone.BAD ? "alert" : "status"}" data-source="${notice.source().isEmpty() ? null : notice.source()}">
  @template.part.icon(notice.tone().style())
  <div>
    <p>${notice.text()}</p>
    @if(words.readsEnglish() && !notice.detail().isEmpty())
      <details><summary>${words.say("detail")}</summary><code>${notice.detail()}</code></details>
    @endif
  </div>
  @if(undo != null)
    <form method="post" action="${undo.path()}">
      @template.part.guard(visit)
      @for(var field : undo.fields())<input type="hidden" name="${field.getKey()}" value="${field.getValue()}">@endfor
      <button class="small">${words.say("form.undo")}</button>
    </form>
  @endif
</div>
