package dev.roundtrip.qa.answers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a customer asked. Two questions are equal when they differ only in character width, letter
 * case or spacing; similar ones never are.
 */
public final class Question {
  public static final int MAX_LENGTH = 2000;

  private final String text;
  private final String key;

  public Question(String text) {
    this.text = text;
    // ICU's own NFKC_Casefold would also delete joiners and variation selectors, which carry
    // meaning.
    this.key =
        UCharacter.foldCase(singleSpaced(Normalizer2.getNFKCInstance().normalize(text)), true);
  }

  /** As the customer put it. */
  public String text() {
    return text;
  }

  /** The normalised form, which decides equality. */
  public String key() {
    return key;
  }

  /** Stands for the question where its wording must not be kept. */
  public String id() {
    return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
  }

  private static String singleSpaced(String text) {
    char[] letters = text.toCharArray();
    int length = 0;
    for (char letter : letters) {
      if (!isSpace(letter)) {
        letters[length++] = letter;
      } else if (length > 0 && letters[length - 1] != ' ') {
        letters[length++] = ' ';
      }
    }
    return new String(letters, 0, length > 0 && letters[length - 1] == ' ' ? length - 1 : length);
  }

  /** Java leaves out the no-break spaces, which NFKC has replaced by now, and NEXT LINE. */
  private static boolean isSpace(char letter) {
    return Character.isWhitespace(letter) || letter == 0x85;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Question question && key.equals(question.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
