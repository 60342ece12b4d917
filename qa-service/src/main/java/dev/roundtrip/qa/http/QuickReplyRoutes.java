package dev.roundtrip.qa.http;

import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.ProductApi.NewButtons;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The buttons to show, in order. A product that has no list of its own shows the shop's. */
public record QuickReplyRoutes(Catalog catalog, CatalogTopic changes) {

  public void addTo(Routes routes) {
    routes.add(
        ProductApi.BUTTONS,
        Access.ASK,
        request -> Versions.reply(catalog.buttonsFor(productOf(request))).now());
    routes.add(ProductApi.SET_BUTTONS, Access.EDIT, this::replace);
    routes.add(ProductApi.REMOVE_BUTTONS, Access.EDIT, this::remove);
  }

  private CompletionStage<Reply> replace(Request request) {
    String productId = productOf(request);
    List<QuickReply> replies = new ArrayList<>();
    for (QuickReply button : request.body(NewButtons.class).quickReplies()) {
      String field = "quickReplies[" + replies.size() + "].question";
      replies.add(
          new QuickReply(AskRoutes.questionOf(field, button.question()).text(), button.label()));
    }
    return checked(
        request, () -> changes.setQuickReplies(productId, replies, request.caller().name()));
  }

  private CompletionStage<Reply> remove(Request request) {
    String productId = productOf(request);
    return checked(request, () -> changes.removeQuickReplies(productId, request.caller().name()));
  }

  private CompletionStage<Reply> checked(
      Request request, Supplier<CompletableFuture<Void>> change) {
    String productId = productOf(request);
    return Versions.checked(
            request,
            changes,
            "quick-replies/" + productId,
            () -> Optional.of(catalog.buttonsFor(productId)),
            change)
        .thenApply(done -> Versions.reply(catalog.buttonsFor(productId)));
  }

  private static String productOf(Request request) {
    return request.queryId(ProductApi.PRODUCT).orElse(Catalog.WHOLE_SHOP);
  }
}
