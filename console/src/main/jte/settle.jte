@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param OrderView page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.ATTENTION, title = words.say("settle.title", page.orderId()), content = @`
<a class="back" href="/console/attention">${words.say("section.attention")}</a>
<header class="head"><div><h1>${words.say("settle.title", page.orderId())}</h1><p>${words.say(page.paidWithoutProvider() && page.retryable().isEmpty() ? "settle.intro.byHand" : "settle.intro")}</p></div></header>
@if(page.settleable().isEmpty())
  <section class="card">@template.part.empty(visit, "settle.nothing", "good")</section>
@else
  <form class="card form" method="post" action="/console/attention/settle">
    @template.part.guard(visit)<input type="hidden" name="id" value="${page.orderId()}">
    <dl class="pairs"><div><dt>${words.say("amount")}</dt><dd>${words.money(page.amount(), page.currency())}</dd></div></dl>
    <fieldset>
      <legend>${words.say("settle.step")}</legend>
      @for(var step : page.settleable())
        <label class="option"><input type="radio" name="step" value="${step.step()}" required checked="${page.settleable().size() == 1 || step.step().equals(visit.typed("step", ""))}"><span>${Explanation.outstanding(words, step)}</span></label>
      @endfor
    </fieldset>
    @template.part.field(visit = visit, name = "reference", key = "settle.reference", max = 128, required = true)
    @template.part.area(visit, "note", "settle.note", "", 3, 1000)
    <div class="actions"><button class="primary">${words.say("settle.yes")}</button><a class="button" href="${OrderPage.link(page.orderId())}">${words.say("settle.look")}</a></div>
  </form>
@endif
`)
