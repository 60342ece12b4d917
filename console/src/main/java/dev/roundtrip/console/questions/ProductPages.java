package dev.roundtrip.console.questions;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.console.remote.Questions;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.remote.Versioned;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Undo;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What the model is told of each product. */
public final class ProductPages {
  private static final String LIST = "/console/products";
  private static final String ONE = "/console/product";
  private static final String RESTORE = "/console/product/restore";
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
    site.form(ONE + "/remove", Access.EDIT, ProductPages::remove);
    site.form(RESTORE, Access.EDIT, ProductPages::restore);
  }

  public static String link(String productId) {
    return Urls.of(ONE, "id", productId);
  }

  private static Reply form(Visit visit) {
    String id = visit.input().raw("id");
    Optional<Versioned<Product>> known =
        id.isEmpty()
            ? Optional.empty()
            : visit.services().questions().product(visit.input().id("id")).find();
    return visit.show(
        "product",
        known.orElse(new Versioned<>(new Product(id, null, null, null), Call.NO_VERSION)));
  }

  private static Reply save(Visit visit) {
    Input form = visit.input();
    Questions questions = visit.services().questions();
    boolean isNew = !form.text("new").isEmpty();
    String id = isNew ? form.typedId("productId") : form.id("productId");
    if (isNew && questions.product(id).find().isPresent()) {
      throw new PageException(409, "product.exists");
    }
    questions.describe(productIn(form, id), form.raw("version"));
    return visit.goTo(link(id), Notice.of(Tone.GOOD, visit.words().say("product.saved")));
  }

  private static Reply remove(Visit visit) {
    Questions questions = visit.services().questions();
    String id = visit.input().id("productId");
    Product product = questions.product(id).get().value();
    ProductApi.Buttons buttons = questions.buttons(id).get().value();
    questions.remove(id, visit.input().raw("version"));

    List<Map.Entry<String, String>> fields = new ArrayList<>();
    fields.add(Map.entry("productId", id));
    fields.add(Map.entry("title", Objects.toString(product.title(), "")));
    fields.add(Map.entry("facts", Objects.toString(product.facts(), "")));
    fields.add(Map.entry("sku", Objects.toString(product.sku(), "")));
    if (!buttons.inherited()) {
      fields.add(Map.entry("ownButtons", "true"));
      fields.addAll(QuickReplyRows.fieldsOf(buttons.quickReplies()));
    }
    return visit.goTo(
        LIST,
        Notice.of(Tone.GOOD, visit.words().say("product.removed", id)),
        new Undo(RESTORE, fields));
  }

  /** The product comes last, so that an attempt that fails halfway can be made again. */
  private static Reply restore(Visit visit) {
    Input form = visit.input();
    Questions questions = visit.services().questions();
    String id = form.id("productId");
    if (questions.product(id).find().isPresent()) {
      throw new PageException(409, "product.exists");
    }
    Versioned<ProductApi.Buttons> buttons = questions.buttons(id).get();
    if (!form.text("ownButtons").isEmpty() && buttons.value().inherited()) {
      questions.setButtons(id, QuickReplyRows.in(form), buttons.version());
    }
    questions.describe(productIn(form, id), Call.NO_VERSION);
    return visit.goTo(link(id), Notice.of(Tone.GOOD, visit.words().say("product.restored")));
  }

  private static Product productIn(Input form, String id) {
    return new Product(id, form.text("title"), form.text("facts"), form.text("sku"));
  }
}
