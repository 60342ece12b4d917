package dev.roundtrip.console.web;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.Money;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import io.vertx.core.MultiMap;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A query or a form, as people type it. What is absent is empty. */
public final class Input {
  /** A comma is taken only between thousands, since 0,15 could mean either. */
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?([0-9]{1,13}|[1-9][0-9]{0,2}(,[0-9]{3}){1,3})(\\.[0-9]{1,12})?");

  private final MultiMap values;

  Input(MultiMap values) {
    this.values = values;
  }

  /** Without the blanks that come along when text is pasted, whether or not they can be seen. */
  public String text(String name) {
    return trimmed(raw(name));
  }

  /** Each value of a field that comes several times, as {@link #text} gives it. */
  public List<String> texts(String name) {
    return all(name).stream().map(Input::trimmed).toList();
  }

  private static String trimmed(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end).replace("\r\n", "\n");
  }

  private static boolean isBlank(char letter) {
    return Character.isWhitespace(letter)
        || Character.isSpaceChar(letter)
        || Character.getType(letter) == Character.FORMAT;
  }

  /** With its spaces, which may be part of an id. */
  public String raw(String name) {
    return requireNonNullElse(values.get(name), "");
  }

  /** An id that a link or a hidden field gives, and that can be a part of a service's address. */
  public String id(String name) {
    return checked(name, raw(name));
  }

  /** An id that a person has typed or pasted. */
  public String typedId(String name) {
    return checked(name, text(name));
  }

  private static String checked(String name, String id) {
    try {
      return Fields.checkId(name, id);
    } catch (Problem problem) {
      throw PageException.invalid("id");
    }
  }

  public List<String> all(String name) {
    return values.getAll(name);
  }

  /** One of the choices, of which the first is the usual. */
  public String choice(String name, List<String> choices) {
    return choices.contains(text(name)) ? text(name) : choices.get(0);
  }

  public Optional<BigDecimal> number(String name, String complaint) {
    return numberIn(text(name), complaint);
  }

  /** An amount as people write it, such as 12.50, in minor units. */
  public long money(String name, String currency) {
    int decimals = Money.major(0, currency).scale();
    return number(name, name)
        .filter(amount -> amount.signum() >= 0 && amount.scale() <= decimals)
        .orElseThrow(() -> PageException.invalid(name))
        .movePointRight(decimals)
        .longValueExact();
  }

  /** A whole number of 0 or more. */
  public static Optional<Long> countIn(String typed, String complaint) {
    Optional<BigDecimal> number = numberIn(typed.strip(), complaint);
    if (number.filter(count -> count.signum() < 0 || count.scale() > 0).isPresent()) {
      throw PageException.invalid(complaint);
    }
    return number.map(BigDecimal::longValueExact);
  }

  /** Full-width digits, as a Japanese keyboard gives them, count too. */
  private static Optional<BigDecimal> numberIn(String typed, String complaint) {
    String text =
        Normalizer.normalize(typed, Normalizer.Form.NFKC).replace('−', '-').replace('ー', '-');
    if (text.isEmpty()) {
      return Optional.empty();
    }
    if (!NUMBER.matcher(text).matches()) {
      throw PageException.invalid(complaint);
    }
    return Optional.of(new BigDecimal(text.replace(",", "")));
  }

  public Optional<LocalDate> day(String name) {
    try {
      return Optional.of(text(name)).filter(text -> !text.isEmpty()).map(LocalDate::parse);
    } catch (DateTimeParseException e) {
      throw PageException.invalid("day");
    }
  }
}
