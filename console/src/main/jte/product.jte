@import dev.roundtrip.api.questions.Product
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Product page
!{var words = visit.words();}
!{var title = page.productId().isEmpty() ? words.say("product.add") : words.say("product.edit", page.productId());}
@template.layout(visit = visit, section = Section.QUESTIONS, title = title, content = @`
<a class="back" href="/console/products">${words.say("tab.products")}</a>
<header class="head"><h1>${title}</h1></header>
<form class="card form" method="post" action="/console/product">
  @template.part.guard(visit)
  @if(page.productId().isEmpty())
    <input type="hidden" name="new" value="true">
    @template.part.field(visit = visit, name = "productId", key = "product.id", max = 128, required = true)
  @else
    <input type="hidden" name="productId" value="${page.productId()}">
  @endif
  @template.part.field(visit = visit, name = "title", key = "product.title", stored = page.title(), max = 500)
  @template.part.area(visit, "facts", "product.facts", page.facts(), 10, 20000)
  @template.part.field(visit = visit, name = "sku", key = "product.sku", stored = page.sku(), max = 128)
  <div class="actions">
    <button class="primary">${words.say("save")}</button>
    @if(!page.productId().isEmpty())<a class="button" href="${Urls.of("/console/questions", "product", page.productId())}#try">${words.say("try")}</a>@endif
  </div>
</form>
`)
