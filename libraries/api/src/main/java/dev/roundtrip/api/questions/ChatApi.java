package dev.roundtrip.api.questions;

import dev.roundtrip.api.Operation;

/** The qa service's operations in OpenAI's protocol, whose own clients have its types. */
public final class ChatApi {
  public static final Operation<Object, Object> COMPLETE =
      Operation.post(
              "createChatCompletion",
              "/ai/v1/chat/completions",
              "OpenAI's chat completions, streamed or not. Identical requests share a call",
              Object.class,
              Object.class)
          .that(Operation.Trait.FOREIGN);

  public static final Operation<Void, Object> MODELS =
      Operation.get(
              "listModels",
              "/ai/v1/models",
              "The model in use and those with a price, as OpenAI lists them",
              Object.class)
          .that(Operation.Trait.FOREIGN);

  private ChatApi() {}
}
