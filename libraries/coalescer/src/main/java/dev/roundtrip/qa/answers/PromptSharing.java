package dev.roundtrip.qa.answers;

import java.util.List;
import java.util.function.Function;

/** Shares shoppers' questions, whose answers come as pieces of text. */
public record PromptSharing(Function<Prompt, ?> key) implements Sharing<Prompt, String, Answer> {
  private static final int BYTES_PER_PIECE = 48;

  @Override
  public Object keyOf(Prompt prompt) {
    return key.apply(prompt);
  }

  @Override
  public int bytesOf(Prompt prompt, List<String> pieces, Answer answer) {
    Question question = prompt.question();
    return pieces.stream()
            .mapToInt(piece -> BYTES_PER_PIECE + Character.BYTES * piece.length())
            .sum()
        + Character.BYTES
            * (prompt.productId().length()
                + question.text().length()
                + question.key().length()
                + answer.text().length());
  }

  @Override
  public boolean worthKeeping(Answer answer) {
    return answer.worthKeeping();
  }
}
