package dev.roundtrip.base;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What somebody typed or pasted into a search box. Letter case, width, the kind of dash and
 * invisible characters make no difference, and nor do a {@code #} or quotation marks around it.
 */
public final class SearchText {
  /** As long as a product's name. */
  public static final int MAX_LENGTH = 500;

  private static final String AROUND = "[\\s#\"'.,:。、\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}]+";
  private static final Pattern ENDS = Pattern.compile("^" + AROUND + "|" + AROUND + "$");
  private static final Pattern GAP = Pattern.compile("[\\s#]+");
  private static final String ANY_SEPARATOR = "[^\\p{L}\\p{N}]*";

  private final String pasted;
  private final String cleaned;
  private final String bare;
  private final List<String> words;
  private final Pattern part;

  private SearchText(String pasted, String cleaned) {
    this.pasted = pasted;
    this.cleaned = cleaned;
    this.bare = bare(cleaned);
    this.words = GAP.splitAsStream(fold(cleaned)).toList();
    this.part =
        Pattern.compile(
            bare.isEmpty()
                ? Pattern.quote(fold(cleaned))
                : words.stream()
                    .filter(word -> !bare(word).isEmpty())
                    .map(Pattern::quote)
                    .collect(joining(ANY_SEPARATOR)));
  }

  /** Empty if nothing is left to look for. */
  public static Optional<SearchText> of(String pasted) {
    return Optional.of(ENDS.matcher(visible(pasted)).replaceAll(""))
        .filter(cleaned -> !cleaned.isEmpty())
        .map(cleaned -> new SearchText(pasted, cleaned));
  }

  /** Whether it is a part of the id. A space in it stands for any separator, or for none. */
  public boolean isPartOf(String id) {
    return part.matcher(fold(id)).find();
  }

  /** Whether it is the whole code, however either is grouped. */
  public boolean isCode(String code) {
    return !bare.isEmpty() && bare.equals(bare(code));
  }

  /** Whether each of its words is somewhere in the name. */
  public boolean describes(String name) {
    String folded = fold(name);
    return words.stream().allMatch(folded::contains);
  }

  /** What it may stand for, where only an exact spelling can be looked up. */
  public List<String> spellings() {
    return Stream.of(
            cleaned,
            "#" + cleaned,
            pasted,
            pasted.strip(),
            cleaned.toLowerCase(Locale.ROOT),
            cleaned.toUpperCase(Locale.ROOT))
        .distinct()
        .toList();
  }

  /** If it {@link #isPartOf} an id, then this is in that id's {@link #bare(String)}. */
  public String bare() {
    return bare;
  }

  /** Only the letters and digits, folded. Indexes store this, so it cannot change. */
  public static String bare(String text) {
    StringBuilder bare = new StringBuilder(text.length());
    fold(text).codePoints().filter(Character::isLetterOrDigit).forEach(bare::appendCodePoint);
    return bare.toString();
  }

  private static String fold(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    visible(text).codePoints().map(SearchText::fold).forEach(folded::appendCodePoint);
    return folded.toString();
  }

  private static int fold(int character) {
    // A Japanese keyboard gives the long vowel mark for a hyphen.
    if (character == 'ー'
        || character == '−'
        || Character.getType(character) == Character.DASH_PUNCTUATION) {
      return '-';
    }
    return character >= 'ぁ' && character <= 'ゖ'
        ? character + ('ァ' - 'ぁ')
        : Character.toLowerCase(Character.toUpperCase(character));
  }

  private static String visible(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    Normalizer.normalize(text, Normalizer.Form.NFKC)
        .codePoints()
        .map(character -> Character.isWhitespace(character) ? ' ' : character)
        .filter(character -> !Character.isIdentifierIgnorable(character))
        .filter(character -> character < 0xFE00 || character > 0xFE0F) // Variation selectors.
        .forEach(visible::appendCodePoint);
    return visible.toString();
  }
}
