@import dev.roundtrip.console.web.Visit
@import java.util.List
@param Visit visit
@param List<String> notes
@if(!notes.isEmpty())
  <section class="card stack" id="notes">
    <h2>${visit.words().say("upload.notes")}</h2>
    <div>@for(var note : notes)<p>${note}</p>@endfor</div>
  </section>
@endif
