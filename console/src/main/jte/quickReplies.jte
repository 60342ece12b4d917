@import dev.roundtrip.console.questions.ProductPages
@import dev.roundtrip.console.questions.QuickReplyPage
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param QuickReplyPage page
!{var words = visit.words();}
!{var rows = page.rows(visit);}
@template.layout(visit = visit, section = Section.QUESTIONS, title = words.say("tab.questions"), content = @`
@template.part.questionsHead(visit, "questions")
<datalist id="products">@for(var product : page.products())<option value="${product.productId()}">${product.title()}</option>@endfor</datalist>
<div class="columns wide-first">
  <section class="card">
    <header>
      <h2>${page.productId().isEmpty() ? words.say("replies.shop") : words.say("replies.product", page.productId())}</h2>
      <form class="inline" action="/console/questions">
        <input name="product" list="products" value="${page.productId()}" maxlength="128" aria-label="${words.say("replies.choose")}" placeholder="${words.say("replies.choose")}">
        <button>${words.say("show")}</button>
      </form>
    </header>
    <p class="muted">${words.say(page.buttons().inherited() ? "replies.inherited" : rows.isEmpty() ? "replies.none" : "replies.intro")}</p>
    <form method="post" action="/console/questions/save" id="replies">
      @template.part.guard(visit)<input type="hidden" name="product" value="${page.productId()}">
      <%-- Enter presses a form's first button, which must not be one that moves a row. --%>
      <button class="hidden" tabindex="-1" aria-hidden="true"></button>
      <ol class="replies">
        @for(int at = 0; at <= rows.size(); at++)
          !{var blank = at == rows.size();}
          <li>
            <label class="field"><span>${words.say(blank ? "replies.new" : "replies.question")}</span><input name="question" maxlength="2000" value="${blank ? "" : rows.get(at).question()}"></label>
            <label class="field"><span>${words.say("replies.label")}</span><input name="label" maxlength="100" value="${blank ? "" : rows.get(at).label()}"></label>
            <div class="handles">@if(!blank)
              <button name="raise" value="${at}" disabled="${at == 0}" aria-label="${words.say("replies.up", at + 1)}" title="${words.say("replies.up", at + 1)}">@template.part.icon("up")</button>
              <button name="raise" value="${at + 1}" disabled="${at + 1 == rows.size()}" aria-label="${words.say("replies.down", at + 1)}" title="${words.say("replies.down", at + 1)}">@template.part.icon("down")</button>
              <button name="remove" value="${at}" aria-label="${words.say("replies.remove", at + 1)}" title="${words.say("replies.remove", at + 1)}">@template.part.icon("remove")</button>
            @endif</div>
          </li>
        @endfor
      </ol>
      @template.part.edits(visit, page.version(), "replies")
      <div class="actions">
        <button class="primary">${words.say("save")}</button>
        @if(!page.productId().isEmpty() && !page.buttons().inherited())<button formaction="/console/questions/inherit">${words.say("replies.inherit")}</button>@endif
      </div>
    </form>
  </section>

  <section class="card" id="try">
    <h2>${words.say("try")}</h2>
    <p class="muted">${words.say("try.intro")}</p>
    <form method="post" action="/console/questions/ask" class="stack">
      @template.part.guard(visit)
      <label class="field"><span>${words.say("product.id")}</span><input name="about" list="products" value="${visit.typed("about", page.usualProduct())}" maxlength="128" required></label>
      @template.part.field(visit = visit, name = "asked", key = "try.question", max = 2000)
      <div><button class="primary">${words.say("try.ask")}</button></div>
      <div class="chips">
        @for(var button : page.buttons().quickReplies())<button name="button" value="${button.question()}">${button.label() == null ? button.question() : button.label()}</button>@endfor
      </div>
    </form>
    !{var trial = visit.carried();}
    @if(!trial.raw("source").isEmpty())
      <form method="post" action="/console/questions/clear" class="stack answer" id="answer">
        @template.part.guard(visit)<input type="hidden" name="about" value="${trial.raw("about")}"><input type="hidden" name="asked" value="${trial.raw("asked")}">
        <blockquote>${trial.raw("answer")}</blockquote>
        <small class="muted">${words.name("source", trial.raw("source"))}</small>
        <div class="actions"><button>${words.say("try.clear")}</button><a href="${ProductPages.link(trial.text("about"))}">${words.say("try.facts")}</a></div>
      </form>
    @endif
  </section>
</div>
<section class="card stack" id="widget">
  <h2>${words.say("widget")}</h2>
  <p class="muted">${words.say("widget.intro")}</p>
  <label class="field"><span>${words.say("widget.line")}</span><textarea readonly rows="2" translate="no">${page.widgetLine()}</textarea></label>
</section>
`)
