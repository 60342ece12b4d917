@import dev.roundtrip.audit.Summary
@import dev.roundtrip.audit.books.Finding
@import dev.roundtrip.console.audit.AuditPage
@import dev.roundtrip.console.kafka.AuditRuns
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.runtime.http.Access
@import java.util.List
@import java.util.Map
@param Visit visit
@param AuditRuns.Run run
@param Summary summary
!{var words = visit.words();}
!{var tone = summary.verdict() == Summary.Verdict.BALANCED ? Tone.GOOD : Tone.BAD;}
<div class="alert ${tone.style()}">
  @template.part.icon(tone.style())
  <div><h2>${words.say("verdict." + summary.verdict())}</h2><p>${summary.verdict().meaning().in(words.language())}</p></div>
</div>
<section class="card">
  <header>
    <h2>${AuditPage.describe(words, run.period())}</h2>
    <div class="actions">
      @for(var file : List.of("report-" + words.language() + ".html", "charges.csv", "orders.csv", "stock.csv"))
        <a class="button small" href="${Urls.of("/console/audit/download", "run", run.id(), "file", file)}">@template.part.icon("download")${words.name("audit.file", file.replaceAll("[-.].*", ""))}</a>
      @endfor
    </div>
  </header>
  <p class="muted">${words.say("audit.read", words.count(summary.orders(), "orders"), summary.events(), run.by(), words.time(run.started()))}</p>
  @for(var record : summary.disregarded().stream().limit(AuditPage.MAX_FINDINGS_SHOWN).toList())<p class="muted">${record.phrase(run.period()).in(words.language())}</p>@endfor
  @if(!summary.currencies().isEmpty())
    <table class="rows">
      <thead><tr><th>${words.say("currency")}</th>@for(var key : List.of("charged", "shipped", "refunded", "settled", "disputed", "open", "unmatched"))<th class="number">${words.say("audit." + key)}</th>@endfor</tr></thead>
      <tbody>
      @for(var entry : summary.currencies().entrySet())
        !{var sum = entry.getValue();}
        <tr>
          <th scope="row" class="name whole">${entry.getKey()}</th>
          @for(var cell : List.of(Map.entry("charged", sum.charged()), Map.entry("shipped", sum.shipped()), Map.entry("refunded", sum.refunded()), Map.entry("settled", sum.settled()), Map.entry("disputed", sum.disputed()), Map.entry("open", sum.open()), Map.entry("unmatched", sum.unmatched())))
            <td class="number" data-label="${words.say("audit." + cell.getKey())}">${words.money(cell.getValue(), entry.getKey())}</td>
          @endfor
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
</section>
@if(!summary.findings().isEmpty())
  <section class="card">
    <h2>${words.say("audit.findings")}</h2>
    <table class="rows">
      <thead><tr><th>${words.say("attention.what")}</th><th>${words.say("order")}</th><th>${words.say("audit.detail")}</th><th>${words.say("letters.origin")}</th></tr></thead>
      <tbody>
      @for(var finding : summary.findings().stream().limit(AuditPage.MAX_FINDINGS_SHOWN).toList())
        <tr>
          <td class="name">${finding.kind().title().in(words.language())}</td>
          <td class="name">@if(finding.orderId() != null)<a href="${OrderPage.link(finding.orderId())}">${finding.orderId()}</a>@endif</td>
          <td class="prose">${finding.phrase().in(words.language())}</td>
          <td>
            @if(finding.position() != null)<code>${finding.position().toString()}</code>@endif
            @if(finding.kind() == Finding.Kind.UNREADABLE_RECORD && visit.may(Access.OPERATE))
              <details>
                <summary>${words.say("audit.disregard")}</summary>
                <form class="stack" method="post" action="/console/audit/disregard">
                  @template.part.guard(visit)<input type="hidden" name="run" value="${run.id()}"><input type="hidden" name="position" value="${finding.position().toString()}">
                  <p class="consequence">${words.say("audit.disregard.meaning")}</p>
                  <button class="danger">${words.say("audit.disregard.yes")}</button>
                </form>
              </details>
            @endif
          </td>
        </tr>
      @endfor
      </tbody>
    </table>
    @if(summary.findings().size() > AuditPage.MAX_FINDINGS_SHOWN)<p class="muted">${words.say("shown", AuditPage.MAX_FINDINGS_SHOWN, summary.findingCounts().values().stream().mapToLong(Long::longValue).sum())}</p>@endif
  </section>
@endif
