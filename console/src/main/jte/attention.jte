@import dev.roundtrip.console.orders.AttentionPages
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.runtime.http.Access
@param Visit visit
@param AttentionPages.Stuck page
!{var words = visit.words();}
!{var orders = page.listing().orders();}
@template.layout(visit = visit, section = Section.ATTENTION, title = words.say("section.attention"), content = @`
<header class="head">
  <div><h1>${words.say("section.attention")}</h1><p>${words.say("attention.intro")}</p></div>
  @if(orders.stream().anyMatch(order -> !order.retryable().isEmpty()) && visit.may(Access.OPERATE))<a class="button primary" href="/console/attention/retry">${words.say("retry.all")}</a>@endif
</header>
@if(orders.isEmpty())
  <section class="card">@template.part.empty(visit, "attention.none", "good")</section>
@else
  <dl class="tiles">
    @template.part.tile(words.say("attention.orders"), words.number(page.glance().needsAttention()))
    @for(var stuck : page.glance().stuck())
      @template.part.tile(words.say("attention.risk", words.name("step", stuck.step())), words.money(stuck.money()), words.say("attention.risk.note", words.count(stuck.orders(), "orders"), words.since(stuck.since())))
    @endfor
  </dl>
  <section class="card">
    <table class="rows">
      <thead><tr><th>${words.say("order")}</th><th class="number">${words.say("amount")}</th><th>${words.say("attention.what")}</th><th class="number">${words.say("attention.waiting")}</th><td></td></tr></thead>
      <tbody>
      @for(var order : orders)
        <tr>
          <td class="name"><a href="${OrderPage.link(order.orderId())}">${order.orderId()}</a></td>
          <td class="number">${words.money(order.amount(), order.currency())}</td>
          <td class="prose">@for(var step : order.stuck())<p>${Explanation.outstanding(words, step)}</p>@endfor</td>
          <td class="number muted">@for(var step : order.stuck())<p>${words.since(step.since())}</p>@endfor</td>
          <td class="number">@template.part.remedies(visit, order, "small")</td>
        </tr>
      @endfor
      </tbody>
    </table>
    @if(page.listing().next() != null)<p class="more"><a class="button" href="${Urls.of("/console/attention", "after", page.listing().next())}">${words.say("next")}</a></p>@endif
  </section>
@endif
`)
