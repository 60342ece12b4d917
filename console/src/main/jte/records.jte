@import dev.roundtrip.console.audit.TopicPages
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param TopicPages.Records page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.AUDIT, title = page.title(), content = @`
<a class="back" href="/console/topics">${words.say("tab.topics")}</a>
<header class="head"><div><h1>${page.title()}</h1><p>${words.say("records.intro")}</p></div></header>
<section class="card">
  @if(page.messages().isEmpty())
    @template.part.empty(visit, "records.none", "audit")
  @endif
  @for(var message : page.messages())
    <details class="record">
      <summary><strong>${message.type()}</strong> <span>${message.key()}</span> <small class="muted">@template.part.time(words, message.time()) · ${message.position().toString()}</small></summary>
      @if(message.orderId() != null)<p><a href="${OrderPage.link(message.orderId())}">${words.say("order.look")}</a></p>@endif
      <pre tabindex="0">${TopicPages.json(message)}</pre>
    </details>
  @endfor
  @if(page.next() != null)<p class="more"><a class="button" href="${page.next()}">${words.say("next")}</a></p>@endif
</section>
`)
