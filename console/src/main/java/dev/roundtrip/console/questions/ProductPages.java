package dev.roundtrip.console.questions;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.console.remote.Questions;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.util.Optional;

/** What the model is told of each product. */
public final class ProductPages {
  private static final String LIST = "/console/products";
  private static final String ONE = "/console/product";
  private static final int PAGE = 50;

  private ProductPages() {}

  public static void addTo(Site site) {
    site.page(
        LIST,
        Access.EDIT,
        visit ->
            visit.show(
                "products",
                visit
                    .services()
                    .questions()
                    .products(visit.input().text("search"), visit.input().raw("after"), PAGE)
                    .get()));
    site.page(ONE, Access.EDIT, ProductPages::form);
    site.form(ONE, Access.EDIT, ProductPages::save);
  }

  public static String link(String productId) {
    return Urls.of(ONE, "id", productId);
  }

  private static Reply form(Visit visit) {
    String id = visit.input().raw("id");
    Optional<Product> known =
        id.isEmpty()
            ? Optional.empty()
            : visit.services().questions().product(visit.input().id("id")).find();
    return visit.show("product", known.orElse(new Product(id, null, null, null)));
  }

  private static Reply save(Visit visit) {
    Input form = visit.input();
    Questions questions = visit.services().questions();
    String id = form.id("productId");
    if (!form.text("new").isEmpty() && questions.product(id).find().isPresent()) {
      throw new PageException(409, "product.exists");
    }
    questions.describe(new Product(id, form.text("title"), form.text("facts"), form.text("sku")));
    return visit.goTo(link(id), Notice.of(Tone.GOOD, visit.words().say("product.saved")));
  }
}
