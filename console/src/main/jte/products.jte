@import dev.roundtrip.api.questions.ProductApi
@import dev.roundtrip.console.questions.ProductPages
@import dev.roundtrip.console.remote.Urls
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@param Visit visit
@param ProductApi.ProductPage page
!{var words = visit.words();}
!{var search = visit.input().text("search");}
@template.layout(visit = visit, section = Section.QUESTIONS, title = words.say("tab.products"), content = @`
@template.part.questionsHead(visit, "products")
<section class="card">
  <header>
    <p class="muted">${words.say("products.intro")}</p>
    <form class="inline" role="search" action="/console/products">
      <input type="search" name="search" value="${search}" aria-label="${words.say("products.search")}" placeholder="${words.say("products.search")}">
      <button>${words.say("search")}</button>
      <a class="button" href="/console/products/upload">${words.say("upload")}</a>
      <a class="button primary" href="/console/product">${words.say("product.add")}</a>
    </form>
  </header>
  @if(page.products().isEmpty())
    @template.part.empty(visit, search.isEmpty() ? "products.none" : "products.noMatch", "questions")
  @else
    <table class="rows">
      <thead><tr><th>${words.say("product.id")}</th><th>${words.say("product.title")}</th><th>${words.say("product.facts")}</th><td></td></tr></thead>
      <tbody>
      @for(var product : page.products())
        <tr>
          <td class="name"><a href="${ProductPages.link(product.productId())}">${product.productId()}</a></td>
          <td>${product.title()}</td>
          <td class="prose"><p class="clamp">${product.facts()}</p></td>
          <td class="number"><a class="button small" href="${Urls.of("/console/questions", "product", product.productId())}">${words.say("tab.questions")}</a></td>
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
  @if(page.next() != null)<p class="more"><a class="button" href="${Urls.of("/console/products", "search", search, "after", page.next())}">${words.say("next")}</a></p>@endif
</section>
`)
