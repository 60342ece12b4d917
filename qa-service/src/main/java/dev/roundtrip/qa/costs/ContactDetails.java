package dev.roundtrip.qa.costs;

import dev.roundtrip.qa.answers.Question;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Takes email addresses and phone numbers out of a question that is to be stored. */
public final class ContactDetails {
  private static final Pattern EMAIL =
      Pattern.compile(
          "[\\p{IsLatin}\\d._%+'-]{1,64} ?@ ?[\\p{L}\\d-]{1,63}(?:\\.[\\p{IsLatin}\\d-]{1,63}){1,8}");

  private static final String DASH = "\\p{Pd}ー−";

  /** Eight digits or more, however they are grouped, or three and four. A date is left alone. */
  private static final Pattern PHONE =
      Pattern.compile(
          "(?<![\\d-])(?<date>(?:19|20)\\d\\d-[01]\\d-[0-3]\\d)(?![\\d-])"
              + ("|\\+?\\(?\\d(?:[\\s.()/" + DASH + "]{0,3}\\d){7,40}")
              + ("|(?<!\\d)\\d{3}[" + DASH + "]\\d{4}(?!\\d)"));

  private ContactDetails() {}

  /** The question itself if it has none. */
  public static Question maskedIn(Question question) {
    String plain = Normalizer.normalize(question.text(), Normalizer.Form.NFKC);
    String masked =
        PHONE
            .matcher(EMAIL.matcher(plain).replaceAll("[email]"))
            .replaceAll(found -> found.group(1) == null ? "[number]" : "$0");
    return masked.equals(plain) ? question : new Question(masked);
  }
}
