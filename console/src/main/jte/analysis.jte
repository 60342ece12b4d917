@import dev.roundtrip.console.cost.AnalysisPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Site
@import dev.roundtrip.console.web.Visit
@import java.time.Duration
@import java.util.List
@param Visit visit
@param AnalysisPage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.COST, title = words.say("tab.cost/analysis"), content = @`
<header class="head"><div><h1>${words.say("section.cost")}</h1><p>${words.say("analysis.intro")}</p></div></header>
@template.part.tabs(visit, List.of("cost", "cost/analysis"), "cost/analysis")
@template.part.fileFaults(visit, page.faults())
@if(page.analysis().isPresent())
  !{var result = page.analysis().get();}
  <section class="card summary good">
    @if(result.fewestCalls() < result.mostCalls())
    <p class="lead" id="statement">${words.say("analysis.range", words.count(result.questions(), "questions"), words.span(Duration.ofSeconds(result.lifetimeSeconds())), result.fewestCalls(), words.count(result.mostCalls(), "calls"))}</p>
    @else
    <p class="lead" id="statement">${words.say("analysis.result", words.count(result.questions(), "questions"), result.duplicates(), words.percent(result.duplicates(), result.questions()), words.span(Duration.ofSeconds(result.lifetimeSeconds())), words.count(result.calls(), "calls"))}</p>
    @endif
    @if(result.skipped() > 0)<p class="muted">${words.say("analysis.skipped", result.skipped())}</p>@endif
  </section>
  @template.part.fileNotes(visit, result.notes())
  @if(!result.repeated().isEmpty())
    <section class="card">
      <h2>${words.say("cost.repeated")}</h2>
      <table class="rows">
        <thead><tr><th>${words.say("replies.question")}</th><th>${words.say("product.id")}</th><th class="number">${words.say("cost.questions")}</th><th class="number">${words.say("analysis.avoidable")}</th></tr></thead>
        <tbody>
        @for(var row : result.repeated())
          <tr>
            <td class="whole"><p class="clamp">${row.question()}</p></td><td class="muted">${row.productId()}</td>
            <td class="number" data-label="${words.say("cost.questions")}">${words.number(row.questions())}</td>
            <td class="number" data-label="${words.say("analysis.avoidable")}">${words.number(row.duplicates())}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
@endif
<form class="card form screen" method="post" action="/console/cost/analysis" enctype="multipart/form-data">
  @template.part.guard(visit)
  <label class="field"><span>${words.say("analysis.file")}</span><input type="file" name="log" required><small>${words.say("analysis.file.help", Site.MAX_UPLOAD_MEGABYTES)}</small></label>
  <label class="field"><span>${words.say("analysis.dates")}</span><select name="dates">
    <option value="">${words.say("analysis.dates.plain")}</option>
    @for(var order : List.of("dmy", "mdy"))<option value="${order}" selected="${order.equals(visit.typed("dates", visit.input().text("dates")))}">${words.name("analysis.dates", order)}</option>@endfor
  </select></label>
  @template.part.fileOptions(visit)
  <div class="actions"><button class="primary">${words.say("analysis.yes")}</button></div>
</form>
`)
