@import dev.roundtrip.api.questions.Price
@import dev.roundtrip.console.questions.BudgetPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param BudgetPage page
!{var words = visit.words();}
!{var policy = page.policy();}
!{var budget = policy.budget();}
!{var price = policy.price();}
!{var currencies = BudgetPage.currencies();}
@template.layout(visit = visit, section = Section.QUESTIONS, title = words.say("tab.budget"), content = @`
@template.part.questionsHead(visit, "budget")
<form method="post" action="/console/budget">
  @template.part.guard(visit)<input type="hidden" name="model" value="${policy.model()}">
  <div class="columns">
    <section class="card stack">
      <h2>${words.say("budget.reports")}</h2>
      <label class="field"><span>${words.say("budget.zone")}</span>
        <select name="zone">@for(var zone : page.zones())<option selected="${zone.equals(visit.typed("zone", policy.zone()))}">${zone}</option>@endfor</select>
        <small>${words.say("budget.zone.help")}</small>
      </label>
      <label class="field"><span>${words.say("budget.currency")}</span><select name="currency">@template.part.currencies(words, currencies, visit.typed("currency", policy.currency()))</select></label>
      @for(var rate : policy.rates().entrySet())
        <input type="hidden" name="rated" value="${rate.getKey()}">
        <label class="field"><span>${words.say("code", words.say("budget.rate"), rate.getKey())}</span><input name="rate.${rate.getKey()}" inputmode="decimal" value="${visit.typed("rate." + rate.getKey(), rate.getValue())}"></label>
      @endfor
      !{var newCurrency = visit.carried().text("newRateCurrency");}
      <div class="pair">
        <label class="field"><span>${words.say("budget.rate")}</span><input name="newRate" inputmode="decimal" value="${visit.typed("newRate", null)}"></label>
        <label class="field"><span>${words.say("budget.rate.currency")}</span><select name="newRateCurrency">@template.part.currencies(words, currencies, newCurrency.isEmpty() ? page.unratedCurrency() : newCurrency)</select></label>
      </div>
      <small class="muted">${words.say("budget.rate.help")}</small>
    </section>
    <section class="card stack">
      <h2>${words.say("budget.price", policy.model())}</h2>
      <p class="muted">${words.say("budget.price.help")}</p>
      <div class="pair">
        @template.part.field(visit = visit, name = "input", key = "budget.input", stored = price.map(Price::input).orElse(null), mode = "decimal")
        @template.part.field(visit = visit, name = "output", key = "budget.output", stored = price.map(Price::output).orElse(null), mode = "decimal")
      </div>
      <div class="pair">
        @template.part.field(visit = visit, name = "cachedInput", key = "budget.cachedInput", stored = price.filter(each -> each.cachedInput().compareTo(each.input()) != 0).map(Price::cachedInput).orElse(null), mode = "decimal")
        <label class="field"><span>${words.say("budget.priceCurrency")}</span><select name="priceCurrency">@template.part.currencies(words, currencies, visit.typed("priceCurrency", price.map(Price::currency).orElse("USD")))</select></label>
      </div>
    </section>
    <section class="card stack">
      <h2>${words.say("budget.daily")}</h2>
      <p class="muted">${words.say("budget.spent", words.cost(page.allowance().unpriced() ? null : page.allowance().spent(), page.allowance().currency()))}</p>
      <div class="pair">
        @template.part.field(visit = visit, name = "amount", key = "budget.amount", stored = budget == null ? null : budget.amount(), mode = "decimal")
        <label class="field"><span>${words.say("budget.budgetCurrency")}</span>
          <select name="budgetCurrency"><option value="">${words.say("budget.sameCurrency")}</option>@template.part.currencies(words, currencies, visit.typed("budgetCurrency", budget == null || budget.currency().equals(policy.currency()) ? null : budget.currency()))</select>
        </label>
      </div>
      @template.part.area(visit, "fallback", "budget.fallback", policy.fallback(), 2, 10000)
    </section>
    <section class="card stack">
      <h2>${words.say("budget.manner")}</h2>
      @template.part.area(visit, "instructions", "budget.instructions", policy.instructions(), 7, 10000)
    </section>
  </div>
  @template.part.edits(visit, page.version(), "budget")
  <div class="actions pinned"><button class="primary">${words.say("save")}</button></div>
</form>
`)
