@import dev.roundtrip.base.SteadyClock
@import dev.roundtrip.console.questions.FallbackNotice
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import gg.jte.Content
@param Visit visit
@param Section section
@param String title
@param Content content
@param boolean live = false
@param boolean charts = false
!{var words = visit.words();}
<!DOCTYPE html>
<html lang="${words.language()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Roundtrip</title>
  <link rel="icon" href="/console/assets/logo.svg">
  <link rel="stylesheet" href="/console/assets/console.css">
  <script defer src="/console/assets/console.js"></script>
  @if(charts)
    <script defer src="/console/assets/chart.js"></script>
    <script defer src="/console/assets/charts.js"></script>
  @endif
</head>
<body>
<a class="skip" href="#main">${words.say("skip")}</a>
<header class="rail">
  <a class="brand" href="/"><img src="/console/assets/logo.svg" alt="" width="28" height="28">Roundtrip</a>
  <nav aria-label="${words.say("menu")}">
    @for(var item : visit.menu())
      <a href="${item.path()}" aria-current="${item == section ? "page" : null}">@template.part.icon(item.key())${words.name("section", item.key())}</a>
    @endfor
  </nav>
  <div class="account">
    !{var other = words.language().equals("en") ? "ja" : "en";}
    <a href="${Urls.of("/console/language", "to", other, "next", visit.here())}" lang="${other}">@template.part.icon("language")${words.say("language.other")}</a>
    @if(visit.signedIn())
      !{var caller = visit.caller().orElseThrow();}
      <span class="who">${words.say("code", caller.name(), words.name("role", caller.role().name()))}</span>
      <form method="post" action="/console/sign-out">@template.part.guard(visit)<button>${words.say("signout")}</button></form>
    @endif
  </div>
</header>
<main id="main" data-refresh="${live}" data-refresh-ms="${visit.refresh().toMillis()}" data-zone="${words.zone().getId()}">
  <div id="offline" class="notice bad" role="alert" hidden>@template.part.icon("bad")<p><strong></strong> ${words.say("offline")}</p></div>
  @if(visit.notice().isPresent())
    !{var notice = visit.notice().get();}
    <%-- A page that moves on must not seem to say that an old notice still holds. --%>
    <div id="notice">@template.part.notice(visit, live && notice.source().isEmpty() ? new Notice(notice.tone(), words.say("notice.at", words.time(SteadyClock.now()), notice.text()), notice.detail()) : notice, visit.undo().orElse(null))</div>
  @endif
  @if(section == Section.QUESTIONS || section == Section.COST)
    !{var fallback = FallbackNotice.of(visit);}
    @if(fallback.isPresent())<div id="fallback-notice" class="screen">@template.part.notice(visit, fallback.get())</div>@endif
  @endif
  ${content}
  @if(section != null && section != Section.COST && section != Section.QUESTIONS && section != Section.STOCK)
    <footer id="zone">${words.say("zone", words.zone().getId())}</footer>
  @endif
</main>
</body>
</html>
