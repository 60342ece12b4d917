package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The qa service's operations in OpenAI's protocol, whose own clients have its types. */
public final class ChatApi {
  public static final Operation<Object, ChatCompletion> COMPLETE =
      Operation.post(
              "createChatCompletion",
              "/ai/v1/chat/completions",
              "OpenAI's chat completions, streamed or not. Identical requests share a call",
              Object.class,
              ChatCompletion.class)
          .that(Operation.Trait.FOREIGN);

  public static final Operation<Void, ModelList> MODELS =
      Operation.get(
              "listModels",
              "/ai/v1/models",
              "The model in use and those with a price, as OpenAI lists them",
              ModelList.class)
          .that(Operation.Trait.FOREIGN);

  /** What is checked of a whole answer. */
  @Doc("OpenAI's chat.completion, with every field that the model's server sent")
  public record ChatCompletion(List<ChatChoice> choices) {}

  /** One of a completion's answers. */
  public record ChatChoice(long index, ChatMessage message) {}

  /** What the model said. A message that only calls tools has no content. */
  public record ChatMessage(String role, @Nullable String content) {}

  /** The models that a program can name. */
  public record ModelList(String object, List<ListedModel> data) {}

  /** One of them, in OpenAI's field names. */
  public record ListedModel(String id, String object, long created, String owned_by) {}

  private ChatApi() {}
}
