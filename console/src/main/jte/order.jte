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
  <section class="card summary ${order.needsAttention() || order.cancelRefused() ? "warn" : Tone.ofStatus(order.status()).style()}">
    <p class="lead" id="why">${Explanation.inFull(words, order)}</p>
    @if(page.capturing())<p class="muted">${words.say("order.capturing")}</p>@endif
    @template.part.money(words, order)
    <dl class="pairs">
      <div><dt>${words.say("order.placed")}</dt><dd>@template.part.time(words, order.placedAt())</dd></div>
      <div><dt>${words.say("stock.warehouse")}</dt><dd>${order.warehouse()}</dd></div>
      @if(order.revision() > 1)<div><dt>${words.say("order.changes")}</dt><dd>${words.say("order.revision", order.revision())}</dd></div>@endif
      <div id="deadline"><dt>${words.say("order.deadline")}</dt><dd>
        @if(page.deadline().isPresent())
          !{var deadline = page.deadline().get();}
          ${words.say("order.deadline.at", words.name("step", deadline.step()), words.time(deadline.time()), words.span(Duration.between(SteadyClock.now(), deadline.time())))}
        @else
          ${words.say("money.none")}
        @endif
      </dd></div>
    </dl>
    !{var offers = page.offers(visit);}
    @if(!offers.isEmpty())
      <div class="actions" id="offers">
        @if(offers.stream().anyMatch(offer -> offer.action() == OrderAction.CHECK) && visit.menu().contains(Section.SANDBOX))
          <a class="button primary" href="${Urls.of("/console/sandbox/pay", "id", order.orderId())}">${words.say("sandbox.pay")}</a>
        @endif
        @template.part.offers(visit, offers, "")
      </div>
    @endif
  </section>

  @if(!order.stuck().isEmpty())
    <section class="card" id="attention">
      <h2>${words.say("section.attention")}</h2>
      <ul class="items">@template.part.stuck(visit, order)</ul>
    </section>
  @endif
  @if(!order.parcels().isEmpty() || !order.unpacked().isEmpty())
    <section class="card" id="parcels">
      <h2>${words.say("order.parcels")}</h2>
      <ul class="items">
        @for(var goods : page.unpacked().entrySet())@template.part.unpacked(visit, order, goods.getKey(), goods.getValue())@endfor
        @for(var parcel : order.parcels())@template.part.parcel(visit, order, parcel)@endfor
      </ul>
    </section>
  @endif
  @if(!order.changes().isEmpty())
    <section class="card" id="changes">
      <h2>${words.say("order.changes")}</h2>
      <ul class="items">@for(var change : order.changes())@template.part.change(visit, order, change)@endfor</ul>
    </section>
  @endif

  !{var lanes = page.lanes();}
  <section class="card">
    <h2>${words.say("lanes")}</h2>
    <div class="scroll" tabindex="0"><table class="lanes">
      <thead><tr>@for(var name : lanes.names())<th scope="col"><span>${words.name("step", name)}</span></th>@endfor</tr></thead>
      @for(var stretch : lanes.stretches())@template.part.moves(words, order, lanes, stretch)@endfor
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
          <tr><td>@if(visit.may(Access.SURVEY))<a href="${Urls.of("/console/stock", "warehouse", line.warehouse() == null ? order.warehouse() : line.warehouse(), "search", line.sku())}">${line.sku()}</a>@else${line.sku()}@endif</td><td class="number">${words.number(line.quantity())}</td></tr>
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
