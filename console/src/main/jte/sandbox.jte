@import dev.roundtrip.console.sandbox.Sample
@import dev.roundtrip.console.sandbox.SandboxPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import java.time.Instant
@param Visit visit
@param SandboxPage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.SANDBOX, title = words.say("section.sandbox"), live = true, content = @`
<header class="head"><div><h1>${words.say("section.sandbox")}</h1><p>${words.say("sandbox.intro")}</p></div></header>
<div class="columns wide-first">
  <section class="card" id="faults" data-live>
    <header>
      <h2>${words.say("sandbox.break")}</h2>
      <form method="post" action="/console/sandbox/mend">@template.part.guard(visit)<button class="small">${words.say("sandbox.mend")}</button></form>
    </header>
    @for(var operation : SandboxPage.OPERATIONS)
      <form class="fault" id="fault-${operation}" method="post" action="/console/sandbox/break" aria-label="${words.name("operation", operation)}">
        @template.part.guard(visit)<input type="hidden" name="operation" value="${operation}">
        <span>${words.name("operation", operation)}</span>
        <div class="chips">
          @for(var mode : SandboxPage.MODES)<button name="mode" value="${mode}" aria-pressed="${Boolean.toString(mode.equals(page.modeOf(operation)))}">${words.name("mode", mode)}</button>@endfor
        </div>
      </form>
    @endfor
  </section>
  <section class="card">
    <h2>${words.say("sandbox.place")}</h2>
    <form class="stack samples" method="post" action="/console/sandbox/place">
      @template.part.guard(visit)
      @for(var sample : Sample.values())<button name="sample" value="${sample}" class="${sample == Sample.GOOD ? "primary" : ""}">${words.name("sample", sample.name())}</button>@endfor
    </form>
  </section>
</div>
<section class="card" id="latest" data-live>
  <header><h2>${words.say("sandbox.watch")}</h2><p class="live">${words.say("live", words.time(Instant.now()))}</p></header>
  @if(!page.latest().ok())
    @template.part.down(visit, page.latest())
  @elseif(page.latest().get().orders().isEmpty())
    @template.part.empty(visit, "sandbox.none", "orders")
  @else
    @template.part.orderRows(words, page.latest().get().orders())
  @endif
</section>
`)
