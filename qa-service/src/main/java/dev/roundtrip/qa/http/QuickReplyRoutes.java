package dev.roundtrip.qa.http;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.QuickReply;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** The buttons to show, in order. A product that has no list of its own shows the shop's. */
public record QuickReplyRoutes(Catalog catalog, CatalogTopic changes) {
  private static final String PATH = "/quick-replies";
  private static final int MAX_BUTTONS = 100;
  private static final int MAX_LABEL_LENGTH = 100;

  private record Buttons(List<QuickReply> quickReplies, boolean inherited) {}

  public void addTo(Routes routes) {
    routes.add(GET, PATH, Access.ASK, request -> buttons(productOf(request)).now());
    routes.add(PUT, PATH, Access.EDIT, this::replace);
    routes.add(DELETE, PATH, Access.EDIT, this::remove);
  }

  private Reply buttons(String productId) {
    Optional<List<QuickReply>> own = catalog.quickReplies(productId);
    return Reply.ok(
        new Buttons(
            own.or(() -> catalog.quickReplies(Catalog.WHOLE_SHOP)).orElse(List.of()),
            own.isEmpty() && !productId.equals(Catalog.WHOLE_SHOP)));
  }

  private CompletionStage<Reply> replace(Request request) {
    String productId = productOf(request);
    // What GET gave can be edited and sent back, so "inherited" is let through.
    List<QuickReply> replies =
        request
            .fields("quickReplies", "inherited")
            .objects("quickReplies", 0, MAX_BUTTONS, "question", "label")
            .stream()
            .map(
                button ->
                    new QuickReply(
                        AskRoutes.questionIn(button).text(),
                        button.optionalText("label", MAX_LABEL_LENGTH)))
            .toList();
    return changes
        .setQuickReplies(productId, replies, request.caller().name())
        .thenApply(done -> buttons(productId));
  }

  private CompletionStage<Reply> remove(Request request) {
    String productId = productOf(request);
    return changes
        .removeQuickReplies(productId, request.caller().name())
        .thenApply(done -> buttons(productId));
  }

  private static String productOf(Request request) {
    return request.queryId("productId").orElse(Catalog.WHOLE_SHOP);
  }
}
