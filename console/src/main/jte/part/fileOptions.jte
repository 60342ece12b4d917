@import dev.roundtrip.console.uploads.UploadPages
@import dev.roundtrip.console.web.Visit
@param Visit visit
!{var words = visit.words();}
!{var sent = visit.input();}
<div class="pair">
  <label class="field"><span>${words.say("analysis.encoding")}</span><select name="encoding">
    @for(var encoding : UploadPages.ENCODINGS)<option value="${encoding}" selected="${encoding.equals(visit.typed("encoding", sent.text("encoding")))}">${words.name("analysis.encoding", encoding)}</option>@endfor
  </select></label>
  @template.part.field(visit = visit, name = "sheet", key = "upload.sheet", stored = sent.text("sheet"), max = 100)
</div>
@template.part.field(visit = visit, name = "column", key = "upload.columns", stored = sent.text("column"), max = 500)
@template.part.field(visit = visit, name = "ignore-column", key = "upload.ignored", stored = sent.text("ignore-column"), max = 500)
