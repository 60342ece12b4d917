@import dev.roundtrip.api.Call
@import dev.roundtrip.api.questions.Product
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.remote.Versioned
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param Versioned<Product> page
!{var product = page.value();}
!{var words = visit.words();}
!{var title = product.productId().isEmpty() ? words.say("product.add") : words.say("product.edit", product.productId());}
@template.layout(visit = visit, section = Section.QUESTIONS, title = title, content = @`
<a class="back" href="/console/products">${words.say("tab.products")}</a>
<header class="head"><h1>${title}</h1></header>
<form class="card form" method="post" action="/console/product">
  @template.part.guard(visit)
  @if(product.productId().isEmpty())
    <input type="hidden" name="new" value="true">
    @template.part.field(visit = visit, name = "productId", key = "product.id", max = 128, required = true)
  @else
    <input type="hidden" name="productId" value="${product.productId()}">
  @endif
  @template.part.field(visit = visit, name = "title", key = "product.title", stored = product.title(), max = 500)
  @template.part.area(visit, "facts", "product.facts", product.facts(), 10, 20000)
  @template.part.field(visit = visit, name = "sku", key = "product.sku", stored = product.sku(), max = 128)
  @template.part.edits(visit, page.version(), "product")
  <div class="actions">
    <button class="primary">${words.say("save")}</button>
    @if(!product.productId().isEmpty())<a class="button" href="${Urls.of("/console/questions", "product", product.productId())}#try">${words.say("try")}</a>@endif
  </div>
</form>
@if(!page.version().equals(Call.NO_VERSION))
  <form method="post" action="/console/product/remove">
    @template.part.guard(visit)<input type="hidden" name="productId" value="${product.productId()}"><input type="hidden" name="version" value="${page.version()}">
    <button>@template.part.icon("remove")${words.say("product.remove")}</button>
  </form>
@endif
`)
