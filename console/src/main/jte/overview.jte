@import dev.roundtrip.api.orders.OrderStatus
@import dev.roundtrip.console.orders.OrderLinks
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.overview.OverviewPage
@import dev.roundtrip.console.remote.Orders
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import java.time.Instant
@import java.util.List
@param Visit visit
@param OverviewPage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.OVERVIEW, title = words.say("section.overview"), live = true, charts = true, content = @`
<div id="overview" data-live>
  <header class="head"><h1>${words.say("section.overview")}</h1><p class="live">${words.say("live", words.time(Instant.now()))}</p></header>
  !{var alerts = page.alerts(words);}
  <section id="alerts" class="alerts">
    @for(var alert : alerts)
      <div class="alert ${alert.tone().style()}">
        @template.part.icon(alert.tone().style())
        <div><h2>${alert.headline()}</h2><p>${alert.meaning()}</p></div>
        @if(alert.link() != null)<a class="button" href="${alert.link()}">${words.say("alert.look")}</a>@endif
      </div>
    @endfor
    @if(alerts.isEmpty())
      <div class="alert good">@template.part.icon("good")<div><h2>${words.say("alert.none")}</h2><p>${words.say("alert.none.meaning")}</p></div></div>
    @endif
  </section>

  <dl class="tiles">
    @if(page.orders().ok())
      !{var glance = page.orders().get();}
      @template.part.tile(words.say("overview.open"), words.number(glance.count(OrderStatus.PENDING) + glance.count(OrderStatus.COMPENSATING) - glance.awaitingBuyer()), words.say("overview.open.note", words.money(glance.held())), OrderLinks.HELD, OrderLinks.UNDER_WAY)
      @if(glance.oldestOpen() == null)
        @template.part.tile(words.say("overview.oldest"), words.say("money.none"), words.say("overview.oldest.none"))
      @else
        @template.part.tile(words.say("overview.oldest"), words.since(glance.oldestOpen()), glance.oldestOrderId(), OrderPage.link(glance.oldestOrderId()))
      @endif
      @template.part.tile(words.say("overview.owed"), words.money(glance.owed()), words.say("overview.owed.note", words.money(page.inDoubt())), OrderLinks.IN_DOUBT, OrderLinks.OWED)
    @else
      @for(var key : List.of("open", "oldest", "owed"))
        @template.part.tile(words.say("overview." + key), "—", words.say("health.down"))
      @endfor
    @endif
    @if(page.stock().ok())
      !{var stock = page.stock().get();}
      @template.part.tile(words.say("overview.stock"), words.count(stock.confirming() + stock.confirmed(), "units"), words.say("overview.stock.note", stock.confirming(), stock.confirmed()))
    @else
      @template.part.tile(words.say("overview.stock"), "—", words.say("health.down"))
    @endif
  </dl>

  @if(page.hasUnpaid())
    !{var unpaid = page.orders().get();}
    <dl class="tiles" id="unpaid">
      @template.part.tile(words.say("status.awaiting"), words.count(unpaid.awaitingBuyer(), "orders"), words.say("overview.awaiting.note"), OrderLinks.AWAITING_BUYER)
      @template.part.tile(words.say("overview.awaited"), words.money(unpaid.awaited()), words.say("overview.awaited.note"), null, OrderLinks.AWAITING_BUYER)
      @template.part.tile(words.say("balance.authorised"), words.money(unpaid.authorised()), words.say("overview.authorised.note"))
      @template.part.tile(words.say("balance.due"), words.money(unpaid.due()), words.say("overview.due.note"))
    </dl>
  @endif
  <h2 class="hidden">${words.say("overview.providers")}</h2>
  <div class="columns three">
    @for(var step : page.steps().entrySet())
      @template.part.provider(visit, step.getKey(), step.getValue(), page)
    @endfor
    @template.part.model(visit, page)
  </div>

  <section class="card" id="history">
    <header>
      <h2>${words.say("overview.chart")}</h2>
      <nav class="chips" aria-label="${words.say("overview.range")}">
        @for(var hours : OverviewPage.HOURS)
          <a href="/?hours=${hours}" aria-current="${Integer.parseInt(hours) == page.hours() ? "true" : null}">${words.count(Integer.parseInt(hours), "hours")}</a>
        @endfor
      </nav>
    </header>
    @if(!page.history().ok())
      @template.part.down(visit, page.history())
    @elseif(page.history().get().minutes().isEmpty())
      @template.part.empty(visit, "overview.quiet", "orders")
    @else
      @template.part.chart(visit, page.chart(words))
    @endif
    @if(page.orders().ok())
      <nav class="totals" aria-label="${words.say("overview.totals")}">
        @for(var status : Orders.STATUSES)
          <a href="${OrderLinks.showing(status)}"><strong>${words.number(page.orders().get().count(OrderStatus.valueOf(status)))}</strong>${words.name("status", status)}</a>
        @endfor
      </nav>
    @endif
  </section>

  <div class="columns wider-first">
    <section class="card" id="waiting">
      <h2>${words.say("overview.waiting")}</h2>
      @if(!page.orders().ok())
        @template.part.down(visit, page.orders())
      @elseif(page.orders().get().waiting().isEmpty())
        @template.part.empty(visit, "overview.idle", "good")
      @else
        <table class="rows">
          <thead><tr><th>${words.say("step")}</th><th class="number">${words.say("overview.count")}</th><th class="number">${words.say("overview.longest")}</th><th class="number">${words.say("amount")}</th></tr></thead>
          <tbody>
          @for(var wait : page.orders().get().waiting())
            <tr>
              <td class="whole">${words.name("step", wait.step())} @template.part.badge(Tone.of(wait.standing()), words.name("standing", wait.standing().name()))</td>
              <td class="number" data-label="${words.say("overview.count")}"><a href="${OrderLinks.of(wait)}">${words.number(wait.orders())}</a></td>
              <td class="number" data-label="${words.say("overview.longest")}">${words.since(wait.since())}</td>
              <td class="number" data-label="${words.say("amount")}">@template.part.figure(words.money(wait.money()))</td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
    </section>
    @template.part.lag(visit, page)
  </div>
</div>
`)
