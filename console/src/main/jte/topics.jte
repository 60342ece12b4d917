@import dev.roundtrip.console.audit.TopicPages
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param TopicPages.Listing page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.AUDIT, title = words.say("tab.topics"), content = @`
@template.part.auditHead(visit, "topics")
<section class="card">
  <header>
    <p class="muted">${words.say("topics.intro")}</p>
    <form class="inline" role="search" action="/console/topics/records">
      <input name="order" required aria-label="${words.say("topics.order")}" placeholder="${words.say("topics.order")}"><button>${words.say("show")}</button>
    </form>
  </header>
  <table class="rows">
    <thead><tr><th>${words.say("topics.topic")}</th><th class="number">${words.say("topics.partitions")}</th><th class="number">${words.say("topics.offsets")}</th><th>${words.say("topics.keeps")}</th></tr></thead>
    <tbody>
    @for(var topic : page.topics())
      <tr>
        <td class="name whole">
          @if(page.readable().test(topic.topic()))
            <a href="${Urls.of("/console/topics/records", "topic", topic.topic())}">${topic.topic()}</a>
          @else
            <span class="muted">${topic.topic()}</span>
          @endif
        </td>
        <td class="number" data-label="${words.say("topics.partitions")}">${topic.partitions()}</td>
        <td class="number" data-label="${words.say("topics.offsets")}">${words.number(topic.offsets())}</td>
        <td data-label="${words.say("topics.keeps")}">${TopicPages.keeps(words, topic)}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</section>
`)
