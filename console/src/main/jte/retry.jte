@import dev.roundtrip.console.orders.AttentionPages
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param AttentionPages.Preview page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.ATTENTION, title = words.say("retry.title"), content = @`
<a class="back" href="/console/attention">${words.say("section.attention")}</a>
<header class="head"><h1>${words.say("retry.title")}</h1></header>
@if(page.orders().isEmpty())
  <section class="card">@template.part.empty(visit, "retry.none", "good")</section>
@else
  <form class="card summary warn" method="post" action="/console/attention/retry">
    @template.part.guard(visit)
    @for(var order : page.orders())<input type="hidden" name="id" value="${order.orderId()}">@endfor
    <p class="lead">${words.say("retry.preview", words.count(page.orders().size(), "orders"), words.money(page.money()))}</p>
    <p class="muted">${words.say("retry.help")} @if(page.more())${words.say("retry.more")}@endif</p>
    <div class="actions"><button class="primary">${words.say("retry.yes", words.count(page.orders().size(), "orders"))}</button><a class="button" href="/console/attention">${words.say("goBack")}</a></div>
  </form>
  <section class="card">
    <table class="rows">
      <thead><tr><th>${words.say("order")}</th><th class="number">${words.say("amount")}</th><th>${words.say("retry.what")}</th></tr></thead>
      <tbody>
      @for(var order : page.orders())
        <tr>
          <td class="name"><a href="${OrderPage.link(order.orderId())}">${order.orderId()}</a></td>
          <td class="number">${words.money(AttentionPages.Preview.atStake(order), order.currency())}</td>
          <td class="prose">@for(var step : order.retryable())<p>${words.about(step.step(), "retry.undo")}</p>@endfor</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
@endif
`)
