package dev.roundtrip.api.questions;

import dev.roundtrip.api.Id;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Text;

/** The qa service's operations for the pages of {@code qa.origins}. They take no token. */
public final class PublicApi {
  public static final Operation<PublicQuestion, QuestionApi.AnswerView> ASK =
      Operation.post(
              "askPublicQuestion",
              "/public/questions",
              "Ask about a known product. With Accept: text/event-stream, the answer is streamed",
              PublicQuestion.class,
              QuestionApi.AnswerView.class)
          .that(Operation.Trait.CROSS_ORIGIN);

  public static final Operation<Void, ProductApi.Buttons> BUTTONS =
      Operation.get(
              "readPublicQuickReplies",
              "/public/quick-replies",
              "The buttons to show for a known product",
              ProductApi.Buttons.class)
          .taking(ProductApi.PRODUCT)
          .that(Operation.Trait.CROSS_ORIGIN);

  public static final Operation<Void, byte[]> WIDGET =
      Operation.get(
              "readWidget", "/public/widget.js", "The script for a product's page", byte[].class)
          .answeringAs("text/javascript")
          .that(Operation.Trait.CROSS_ORIGIN, Operation.Trait.FOREIGN);

  /** A shopper's question. The visitor is the address that it comes from. */
  public record PublicQuestion(
      @Id String productId, @Text(max = QuestionApi.MAX_QUESTION_LENGTH) String question) {}

  private PublicApi() {}
}
