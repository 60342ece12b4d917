@import dev.roundtrip.console.uploads.UploadPages
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.tables.Row
@param Visit visit
@param UploadPages.Shown page
!{var words = visit.words();}
!{var kind = page.kind();}
!{var plan = page.preview().plan();}
!{var outcome = page.preview().outcome();}
@template.layout(visit = visit, section = kind.section(), title = kind.say(words, "title"), content = @`
<a class="back" href="${kind.list()}">${kind.say(words, "list")}</a>
<header class="head"><h1>${kind.say(words, "title")}</h1></header>
@if(outcome.isPresent())
  !{var done = outcome.get();}
  <section class="card summary ${done.left().isEmpty() && done.leftShort().isEmpty() ? "good" : "warn"}" id="outcome">
    <p class="lead">${kind.say(words, "done", done.changed())}</p>
    @if(!done.left().isEmpty())<p>${kind.say(words, "left", done.left().size(), Row.listed(done.left()))}</p>@endif
    @if(!done.leftShort().isEmpty())<p>${words.say("upload.stock.short", done.leftShort().size(), Row.listed(done.leftShort()))}</p>@endif
    <div class="actions"><a class="button" href="${kind.path()}">${words.say("upload.another")}</a></div>
  </section>
  @template.part.fileNotes(visit, page.notes())
@else
  !{var lines = plan.lines(words).limit(UploadPages.MAX_LINES_SHOWN + 1).toList();}
  <form class="card summary quiet" id="plan" method="post" action="${kind.path()}/confirm">
    @template.part.guard(visit)
    <input type="hidden" name="preview" value="${page.preview().id()}">
    <p class="lead">${kind.say(words, "plan", plan.changed(), plan.added(), plan.unchanged())}</p>
    <p class="muted">${kind.say(words, "rest")}</p>
    <div class="actions">
      @if(plan.changed() + plan.added() > 0)<button class="primary">${words.say("upload.yes")}</button>@endif
      <a class="button" href="${kind.path()}">${words.say("upload.another")}</a>
    </div>
  </form>
  @template.part.fileNotes(visit, page.notes())
  @if(!lines.isEmpty())
    <section class="card" id="changes">
      <table class="rows">
        <thead><tr><th>${kind.say(words, "id")}</th><th>${kind.say(words, "what")}</th><th>${words.say("upload.before")}</th><th>${words.say("upload.after")}</th></tr></thead>
        <tbody>
        @for(var line : lines.subList(0, Math.min(lines.size(), UploadPages.MAX_LINES_SHOWN)))
          <tr>
            <td class="name whole">${line.id()} @if(!line.warning().isEmpty())@template.part.badge(Tone.WARN, line.warning())@endif</td>
            <td class="muted" data-label="${kind.say(words, "what")}">${line.what()}</td>
            <td data-label="${words.say("upload.before")}">${Row.shortened(line.before(), 300)}</td>
            <td data-label="${words.say("upload.after")}"><strong>${Row.shortened(line.after(), 300)}</strong></td>
          </tr>
        @endfor
        </tbody>
      </table>
      @if(lines.size() > UploadPages.MAX_LINES_SHOWN)<p class="more muted">${words.say("upload.more", UploadPages.MAX_LINES_SHOWN)}</p>@endif
    </section>
  @endif
@endif
`)
