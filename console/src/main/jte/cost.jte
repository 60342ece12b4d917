@import dev.roundtrip.console.cost.CostPage
@import dev.roundtrip.console.questions.BudgetPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.runtime.http.Access
@import java.time.Instant
@import java.util.List
@param Visit visit
@param CostPage page
!{var words = visit.words();}
!{var day = page.day();}
!{var usage = day.usage();}
!{var figures = page.figures(words);}
!{var days = List.of(page.day(), page.other());}
@template.layout(visit = visit, section = Section.COST, title = words.say("cost.title", words.format("day", day.date())), charts = true, content = @`
<header class="head">
  <div><h1>${words.say("cost.title", words.format("day", day.date()))}</h1><p>${words.say("cost.basis", page.policy().zone().getId(), words.currency(page.currency()), words.format("time", Instant.now().atZone(page.policy().zone())))}</p></div>
  <div class="actions screen">
    <a class="button" href="${page.csvLink(day.date(), "hour")}">@template.part.icon("download")${words.say("cost.csv")}</a>
    <button type="button" class="primary" data-print>${words.say("cost.print")}</button>
  </div>
</header>
@template.part.tabs(visit, List.of("cost", "cost/analysis"), "cost")
<form class="inline filters screen" action="/console/cost">
  @template.part.field(visit = visit, name = "day", key = "cost.day", stored = day.date(), type = "date")
  @template.part.field(visit = visit, name = "other", key = "cost.other", stored = page.other().date(), type = "date")
  <label class="field"><span>${words.say("currency")}</span><select name="currency">@template.part.currencies(words, page.currencies(), page.currency())</select></label>
  <button>${words.say("show")}</button>
</form>
@if(page.policy().price().isEmpty() || usage.cost().amount() == null)
  <div class="notice warn screen">@template.part.icon("warn")<p>${words.say(page.policy().price().isEmpty() ? "cost.noPrice" : "cost.noRate")} @if(visit.may(Access.EDIT))<a href="${BudgetPage.PATH}">${words.say("cost.setPrice")}</a>@endif</p></div>
@endif
<section class="card summary busy"><p class="lead" id="statement">${page.statement(words)}</p></section>
<dl class="tiles">
  @template.part.tile(words.say("cost.questions"), words.number(usage.questions()))
  @template.part.tile(words.say("cost.calls"), words.number(usage.calls()))
  @template.part.tile(words.say("cost.cost"), figures.of(usage.cost().amount()))
  @template.part.tile(words.say("cost.saving"), figures.of(usage.cost().estimatedSaving()))
</dl>
<div class="columns">
  @for(var each : days)
    <section class="card">
      <h2>${words.say("cost.chart", words.format("day", each.date()))}</h2>
      @if(each.usage().questions() == 0)
        @template.part.empty(visit, "cost.quiet", "cost")
      @else
        @template.part.chart(visit, page.chart(words, each))
      @endif
    </section>
  @endfor
</div>
<section class="card">
  <header><h2>${words.say("cost.compare")}</h2><a class="screen" href="${page.csvLink(day.date().withDayOfMonth(1), "day")}">${words.say("cost.csv.month")}</a></header>
  <table class="rows" id="comparison">
    <thead><tr><td></td>@for(var key : List.of("questions", "calls", "reused", "fallback", "errors", "cost", "saving"))<th class="number">${words.say("cost." + key)}</th>@endfor</tr></thead>
    <tbody>
    @for(var each : days)
      @template.part.usageRow(words, words.format("day", each.date()), each.usage(), figures.of(each.usage().cost().amount()), figures.of(each.usage().cost().estimatedSaving()))
    @endfor
    @template.part.usageRow(words, words.say("cost.month", words.format("monthDay", day.date().withDayOfMonth(1)), words.format("monthDay", day.date())), page.month(), figures.monthsCost(), figures.monthsSaving())
    </tbody>
  </table>
</section>
@if(!page.repeated().isEmpty())
  <section class="card">
    <header><h2>${words.say("cost.repeated")}</h2><a class="screen" href="${page.csvLink(day.date(), "question")}">${words.say("cost.csv.questions")}</a></header>
    <table class="rows" id="repeated">
      <thead><tr><th>${words.say("replies.question")}</th><th>${words.say("product.id")}</th>@for(var key : List.of("questions", "calls", "cost"))<th class="number">${words.say("cost." + key)}</th>@endfor</tr></thead>
      <tbody>
      @for(var row : page.repeated())
        <tr>
          <td class="whole"><p class="clamp">${row.name()}</p></td>
          <td class="muted"><p class="clamp">${row.productId()}</p></td>
          <td class="number" data-label="${words.say("cost.questions")}">${words.number(row.usage().questions())}</td>
          <td class="number" data-label="${words.say("cost.calls")}">${words.number(row.usage().calls())}</td>
          <td class="number" data-label="${words.say("cost.cost")}">${figures.of(row.usage().cost().amount())}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
@endif
<footer>${words.say("cost.method")}</footer>
`)
