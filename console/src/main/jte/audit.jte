@import dev.roundtrip.console.audit.AuditPage
@import dev.roundtrip.console.kafka.AuditRuns
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param AuditPage page
!{var words = visit.words();}
@template.layout(visit = visit, section = Section.AUDIT, title = words.say("section.audit"), live = page.kept().stream().anyMatch(AuditRuns.Run::running), content = @`
@template.part.auditHead(visit, "audit")
<form class="card stack" method="post" action="/console/audit">
  @template.part.guard(visit)
  <p class="muted">${words.say("audit.intro")}</p>
  <div class="inline">
    @template.part.field(visit = visit, name = "from", key = "audit.from", type = "date")
    @template.part.field(visit = visit, name = "to", key = "audit.to", type = "date")
    <button class="primary">${words.say("audit.run")}</button>
  </div>
</form>
<div id="result" data-live>
  @if(page.run().isEmpty() && !visit.input().text("run").isEmpty())
    @template.part.notice(visit, Notice.of(Tone.WARN, words.say("audit.gone")))
  @elseif(page.run().isEmpty())
    <section class="card">@template.part.empty(visit, "audit.none", "audit")</section>
  @elseif(page.run().get().running())
    @template.part.notice(visit, Notice.of(Tone.BUSY, words.say("audit.running", words.since(page.run().get().started()))))
  @elseif(page.run().get().failure() != null)
    @template.part.notice(visit, new Notice(Tone.BAD, words.say("audit.failed"), page.run().get().failure()))
  @else
    @template.part.auditResult(visit, page.run().get(), page.run().get().summary())
  @endif
  @if(page.kept().size() > page.run().stream().count())
    <section class="card" id="runs">
      <h2>${words.say("audit.kept")}</h2>
      <table class="rows">
        <tbody>
        @for(var run : page.kept())
          <tr>
            <td class="name whole"><a href="${AuditPage.link(run)}">${AuditPage.describe(words, run.period())}</a></td>
            <td>${run.by()}</td>
            <td>@template.part.time(words, run.started())</td>
            <td>${words.say(run.running() ? "audit.kept.running" : run.summary() == null ? "audit.kept.failed" : "verdict." + run.summary().verdict())}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
</div>
`)
