@import dev.roundtrip.audit.Summary
@import dev.roundtrip.console.audit.AuditPage
@import dev.roundtrip.console.kafka.AuditRuns
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@import java.util.List
@import java.util.Map
@param Visit visit
@param AuditRuns.Run run
@param Summary summary
!{var words = visit.words();}
!{var tone = summary.verdict() == Summary.Verdict.BALANCED ? Tone.GOOD : Tone.BAD;}
<div class="alert ${tone.style()}">
  @template.part.icon(tone.style())
  <div><h2>${words.say("verdict." + summary.verdict())}</h2><p>${words.say("verdict." + summary.verdict() + ".meaning")}</p></div>
</div>
<section class="card">
  <header>
    <h2>${AuditPage.describe(words, run.period())}</h2>
    <div class="actions">
      @for(var file : List.of("report.html", "charges.csv", "orders.csv", "stock.csv"))
        <a class="button small" href="${Urls.of("/console/audit/download", "run", run.id(), "file", file)}">@template.part.icon("download")${words.name("audit.file", file)}</a>
      @endfor
    </div>
  </header>
  <p class="muted">${words.say("audit.read", words.count(summary.orders(), "orders"), summary.events(), run.by(), words.time(run.started()))}</p>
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
      <thead><tr><th>${words.say("attention.what")}</th><th>${words.say("order")}</th><th>${words.say("detail")}</th></tr></thead>
      <tbody>
      @for(var finding : summary.findings().stream().limit(AuditPage.MAX_FINDINGS_SHOWN).toList())
        <tr>
          <td class="name">${words.name("finding", finding.kind().toString())}</td>
          <td class="name">@if(finding.orderId() != null)<a href="${OrderPage.link(finding.orderId())}">${finding.orderId()}</a>@endif</td>
          <td class="prose" lang="en">${finding.detail()}</td>
        </tr>
      @endfor
      </tbody>
    </table>
    @if(summary.findings().size() > AuditPage.MAX_FINDINGS_SHOWN)<p class="muted">${words.say("shown", AuditPage.MAX_FINDINGS_SHOWN, summary.findingCounts().values().stream().mapToLong(Long::longValue).sum())}</p>@endif
  </section>
@endif
