package dev.roundtrip.console.remote;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.base.SearchText;
import java.util.List;

/** The qa-service's answers, quick replies and products. An empty product id is the whole shop. */
public final class Questions {
  private final Remote remote;

  Questions(Remote remote) {
    this.remote = remote;
  }

  public Fetch<QuestionApi.AnswerView> ask(String productId, String question) {
    return remote.fetch(QuestionApi.ASK.with(new QuestionApi.NewQuestion(productId, question)));
  }

  public void clear(String productId, String question) {
    remote.change(QuestionApi.CLEAR.with(new QuestionApi.AnswersToClear(productId, question)));
  }

  public Fetch<Versioned<ProductApi.Buttons>> buttons(String productId) {
    return remote.fetchVersioned(about(productId, ProductApi.BUTTONS.of()));
  }

  /** Returns their new version. */
  public String setButtons(String productId, List<QuickReply> buttons, String version) {
    return remote.change(
        about(productId, ProductApi.SET_BUTTONS.with(new ProductApi.NewButtons(buttons, null))),
        version);
  }

  /** Returns their new version. */
  public String inheritButtons(String productId, String version) {
    return remote.change(about(productId, ProductApi.REMOVE_BUTTONS.of()), version);
  }

  public Fetch<ProductApi.ProductNames> names(String search, String after, int limit) {
    return remote.fetch(
        ProductApi.NAMES
            .of()
            .where(ProductApi.SEARCH, search)
            .where(Parameter.AFTER, after)
            .where(Parameter.LIMIT, limit));
  }

  public Fetch<ProductApi.ProductPage> products(String search, String after, int limit) {
    return remote.fetch(
        ProductApi.LIST
            .of()
            .where(ProductApi.SEARCH, SearchText.of(search).isEmpty() ? null : search)
            .where(Parameter.AFTER, after)
            .where(Parameter.LIMIT, limit));
  }

  public Fetch<Versioned<Product>> product(String productId) {
    return remote.fetchVersioned(ProductApi.READ.of(productId));
  }

  public void describe(Product product, String version) {
    remote.change(
        ProductApi.DESCRIBE.with(
            new ProductApi.ProductFacts(null, product.title(), product.facts(), product.sku()),
            product.productId()),
        version);
  }

  /** Its quick replies go with it. */
  public void remove(String productId, String version) {
    remote.change(ProductApi.REMOVE.of(productId), version);
  }

  private static <A> Call<A> about(String productId, Call<A> call) {
    return call.where(ProductApi.PRODUCT, productId.isEmpty() ? null : productId);
  }
}
