@import dev.roundtrip.console.web.Edits
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param String version
@param String labels
<%-- Comes after the fields of a form that edits something stored. Each field's label is the sentence "labels.name". --%>
!{var words = visit.words();}
!{var edits = visit.edits();}
<input type="hidden" name="version" value="${version}"><input type="hidden" name="${Edits.MARKS}" value="${edits.marks()}" data-unsaved="${String.valueOf(edits.unsaved())}">
@if(!edits.savedMeanwhile().isEmpty())
  <section class="consequence" id="changed">
    <h3>${words.say("form.meanwhile")}</h3>
    <dl>
      @for(var stored : edits.savedMeanwhile())
        <dt>${stored.label(words, labels)}</dt><dd>${stored.value().isEmpty() ? words.say("form.emptied") : stored.value()}</dd>
      @endfor
    </dl>
  </section>
@endif
