@import dev.roundtrip.console.uploads.UploadPages
@import dev.roundtrip.console.web.Site
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.schemas.Order
@import java.util.List
@param Visit visit
@param UploadPages.Form page
!{var words = visit.words();}
!{var kind = page.kind();}
!{var sent = visit.input();}
@template.layout(visit = visit, section = kind.section(), title = kind.say(words, "title"), content = @`
<a class="back" href="${kind.list()}">${kind.say(words, "list")}</a>
<header class="head"><div><h1>${kind.say(words, "title")}</h1><p>${words.say("upload.intro")}</p></div></header>
@template.part.fileFaults(visit, page.faults())
<form class="card form" method="post" action="${kind.path()}" enctype="multipart/form-data">
  @template.part.guard(visit)
  <label class="field"><span>${words.say("upload.file")}</span><input type="file" name="file" required><small>${kind.say(words, "help", Site.MAX_UPLOAD_MEGABYTES, UploadPages.MAX_ROWS)}</small></label>
  @if(kind == UploadPages.Kind.STOCK)
    <div class="pair">
      @template.part.field(visit = visit, name = "warehouse", key = "upload.warehouse", stored = sent.text("warehouse").isEmpty() ? Order.MAIN_WAREHOUSE : sent.text("warehouse"), required = true)
      <label class="field"><span>${words.say("upload.decimal")}</span><select name="decimal">
        <option value="">${words.say("analysis.dates.plain")}</option>
        @for(var mark : List.of("POINT", "COMMA"))<option value="${mark}" selected="${mark.equals(visit.typed("decimal", sent.text("decimal")))}">${words.name("upload.decimal", mark)}</option>@endfor
      </select></label>
    </div>
  @else
    @template.part.field(visit = visit, name = "facts", key = "upload.facts", stored = sent.text("facts"), max = 500)
  @endif
  @template.part.fileOptions(visit)
  <div class="actions"><button class="primary">${words.say("upload.preview")}</button></div>
</form>
`)
