@import dev.roundtrip.console.orders.AttentionPages
@import dev.roundtrip.console.orders.OrderLinks
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.runtime.http.Access
@param Visit visit
@param AttentionPages.Stuck page
!{var words = visit.words();}
!{var orders = page.listing().orders();}
@template.layout(visit = visit, section = Section.ATTENTION, title = words.say("section.attention"), live = true, content = @`
<div id="attention" data-live>
<header class="head">
  <div><h1>${words.say("section.attention")}</h1><p>${words.say("attention.intro")}</p></div>
  @if(orders.stream().anyMatch(AttentionPages::retriedInBulk) && visit.may(Access.OPERATE))<a class="button primary" href="/console/attention/retry">${words.say("retry.all")}</a>@endif
</header>
@for(var wait : page.underWay())
  @template.part.notice(visit, Notice.of(Tone.BUSY, words.say("attention.underWay", words.name("step", wait.step()), words.name("standing", wait.standing().name()), words.count(wait.orders(), "orders"))))
@endfor
@if(orders.isEmpty())
  <section class="card">@template.part.empty(visit, page.whyEmpty(), page.underWay().isEmpty() ? "good" : "busy")</section>
@else
  <dl class="tiles">
    @template.part.tile(words.say("attention.orders"), words.number(page.glance().needsAttention()))
    @for(var stuck : page.glance().stuck())
      @template.part.tile(words.say("attention.risk", words.name("step", stuck.step())), words.money(stuck.money()), words.say("attention.risk.note", words.count(stuck.orders(), "orders"), words.since(stuck.since())), OrderLinks.of(stuck))
    @endfor
  </dl>
  @for(var order : orders)
    <section class="card">
      <h2><a href="${OrderPage.link(order.orderId())}">${order.orderId()}</a></h2>
      <ul class="items">@template.part.stuck(visit, order)</ul>
    </section>
  @endfor
  @if(page.listing().next() != null)<p class="more"><a class="button" href="${Urls.of("/console/attention", "after", page.listing().next())}">${words.say("next")}</a></p>@endif
@endif
</div>
`)
