package dev.roundtrip.qa.http;

import dev.roundtrip.api.questions.ChatApi;
import dev.roundtrip.api.questions.Price;
import dev.roundtrip.base.Settings;
import dev.roundtrip.qa.ChatAnswerer;
import dev.roundtrip.qa.ChatAnswerer.Chunk;
import dev.roundtrip.qa.ChatAnswerer.Whole;
import dev.roundtrip.qa.answers.StreamReader;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.provider.ChatCall;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** OpenAI's protocol, for programs that already call a model. */
public final class ChatRoutes {
  static final String SOURCE_HEADER = "Roundtrip-Source";

  private final ChatAnswerer answerer;
  private final Catalog catalog;
  private final Owners owners;
  private final Upgrade upgrade;
  private final boolean serverStreams;
  private final Duration ownersTime;

  public ChatRoutes(
      ChatAnswerer answerer, Catalog catalog, Owners owners, Host host, Settings settings) {
    this.answerer = answerer;
    this.catalog = catalog;
    this.owners = owners;
    this.upgrade = host.upgrade();
    this.serverStreams = settings.flag("qa.stream");
    this.ownersTime =
        settings.duration("qa.timeout").multipliedBy(3).plus(ChatCall.MAX_PROGRAMS_TIME);
  }

  public void addTo(Routes routes) {
    routes.add(ChatApi.COMPLETE, Access.CHAT, this::complete);
    routes.add(ChatApi.MODELS, Access.CHAT, request -> Reply.ok(models()).now());
  }

  private ChatApi.ModelList models() {
    return new ChatApi.ModelList(
        "list",
        Stream.concat(
                Stream.of(catalog.tariff().model()),
                catalog.policy().prices().stream().map(Price::model))
            .distinct()
            .map(name -> new ChatApi.ListedModel(name, "model", 0, "roundtrip"))
            .toList());
  }

  private CompletionStage<Reply> complete(Request request) {
    ChatRequest chat;
    try {
      upgrade.require(2, "A call to /ai/v1");
      chat = new ChatRequest(request);
    } catch (Problem problem) {
      return ChatErrors.replyOf(problem).now();
    }
    if (!chat.shared()) {
      return replyOf(chat, answerer.askAlone(chat.about(), chat.call(serverStreams)));
    }
    ChatAnswerer.Key key = chat.key();
    return owners.answer(
        request,
        key.digest().getInt(0),
        () ->
            new Owners.Passed(
                ChatApi.COMPLETE,
                Owners.headersOf(request, "Authorization", ChatRequest.PRODUCT_HEADER),
                request.body(),
                ownersTime,
                ChatErrors.BROKEN_OFF),
        () -> replyOf(chat, answerer.ask(key, chat.call(serverStreams))));
  }

  private static CompletionStage<Reply> replyOf(
      ChatRequest chat, StreamReader<Chunk, Whole> reader) {
    CompletableFuture<Reply> answer =
        chat.streamed()
            ? ChatEvents.replyOf(reader, chat.wantsUsage())
            : reader.whole().thenApply(whole -> Reply.of(200, "application/json", whole.json()));
    return answer.handle(
        (reply, failure) ->
            (failure == null ? reply : ChatErrors.replyOf(failure))
                .with(SOURCE_HEADER, reader.source().name()));
  }
}
