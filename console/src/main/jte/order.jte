@import dev.roundtrip.base.SteadyClock
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderAction
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.runtime.http.Access
@import java.time.Duration
@param Visit visit
@param OrderPage page
!{var words = visit.words();}
!{var order = page.order();}
@template.layout(visit = visit, section = Section.ORDERS, title = order.orderId(), live = true, content = @`
<div id="order" data-live>
  <a class="back" href="/console/orders">${words.say("section.orders")}</a>
  <header class="head start"><h1>${order.orderId()}</h1><p id="status">@template.part.status(words, order)</p></header>
  <section class="card summary ${order.needsAttention() ? "warn" : Tone.ofStatus(order.status()).style()}">
    <p class="lead" id="why">${Explanation.inFull(words, order)}</p>
    @if(page.capturing())<p class="muted">${words.say("order.capturing")}</p>@endif
    <dl class="pairs" id="money">
      <div><dt>${words.say("amount")}</dt><dd>${words.money(order.amount(), order.currency())}</dd></div>
      <div><dt>${words.say("order.payment")}</dt><dd>${words.name("payment", order.mode().spelling())}</dd></div>
      @for(var part : order.money().parts().entrySet())
        <div><dt>${words.name("balance", part.getKey())}</dt><dd>${words.money(part.getValue(), order.currency())}</dd></div>
      @endfor
    </dl>
    <dl class="pairs">
      <div><dt>${words.say("order.placed")}</dt><dd>@template.part.time(words, order.placedAt())</dd></div>
      <div><dt>${words.say("stock.warehouse")}</dt><dd>${order.warehouse()}</dd></div>
      <div id="deadline"><dt>${words.say("order.deadline")}</dt><dd>
        @if(page.deadline().isPresent())
          !{var deadline = page.deadline().get();}
          ${words.say("order.deadline.at", words.name("step", deadline.step()), words.time(deadline.time()), words.span(Duration.between(SteadyClock.now(), deadline.time())))}
        @else
          ${words.say("money.none")}
        @endif
      </dd></div>
    </dl>
    !{var actions = page.actions(visit);}
    @if(!actions.isEmpty() || (visit.may(Access.OPERATE) && !order.settleable().isEmpty()))
      <div class="actions">
        @template.part.remedies(visit, order)
        @if(actions.contains(OrderAction.CHECK) && visit.menu().contains(Section.SANDBOX))
          <a class="button primary" href="${Urls.of("/console/sandbox/pay", "id", order.orderId())}">${words.say("sandbox.pay")}</a>
        @endif
        @for(var action : actions)
          <details class="confirm" id="${action.key()}">
            <summary class="button">${words.say("order." + action.key())}</summary>
            <form method="post" action="/console/order/${action.key()}">
              @template.part.guard(visit)
              <p>${action.consequence(words, order)}</p>
              @if(action == OrderAction.PAID)
                @template.part.field(visit = visit, name = "reference", key = "order.paid.reference", max = 128, required = true)
              @endif
              <button name="id" value="${order.orderId()}" class="${action == OrderAction.CANCEL ? "danger" : "primary"}">${words.say("order." + action.key() + ".yes")}</button>
            </form>
          </details>
        @endfor
      </div>
    @endif
  </section>

  !{var lanes = page.lanes();}
  <section class="card">
    <h2>${words.say("lanes")}</h2>
    <div class="scroll" tabindex="0"><table class="lanes">
      <thead><tr>@for(var name : lanes.names())<th scope="col"><span>${words.name("step", name)}</span></th>@endfor</tr></thead>
      @template.part.moves(words, lanes, lanes.out(), "out", order.placedAt())
      @if(!lanes.back().isEmpty())
        @template.part.moves(words, lanes, lanes.back(), "return", order.placedAt())
      @endif
    </table></div>
    <details id="raw">
      <summary>${words.say("order.raw")}</summary>
      @if(visit.may(Access.INSPECT))<p><a href="${Urls.of("/console/topics/records", "order", order.orderId())}">${words.say("order.records")}</a></p>@endif
      <pre tabindex="0">${page.rawEvents()}</pre>
    </details>
  </section>

  <div class="columns">
    <section class="card">
      <h2>${words.say("order.lines")}</h2>
      <table>
        <thead><tr><th>SKU</th><th class="number">${words.say("order.quantity")}</th></tr></thead>
        <tbody>
        @for(var line : order.lines().stream().limit(OrderPage.MAX_LINES_SHOWN).toList())
          <tr><td>@if(visit.may(Access.INSPECT))<a href="${Urls.of("/console/stock", "warehouse", order.warehouse(), "search", line.sku())}">${line.sku()}</a>@else${line.sku()}@endif</td><td class="number">${words.number(line.quantity())}</td></tr>
        @endfor
        </tbody>
      </table>
      @if(order.lines().size() > OrderPage.MAX_LINES_SHOWN)<p class="muted">${words.say("shown", OrderPage.MAX_LINES_SHOWN, order.lines().size())}</p>@endif
    </section>
    <section class="card">
      <h2>${words.say("order.references")}</h2>
      @if(order.references().isEmpty())<p class="muted">${words.say("order.references.none")}</p>@endif
      <dl class="facts">
        @for(var reference : order.references().entrySet())
          <div><dt>${words.name("reference", reference.getKey())}</dt><dd><code>${reference.getValue()}</code></dd></div>
        @endfor
      </dl>
    </section>
  </div>
</div>
`)
