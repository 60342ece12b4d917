package dev.roundtrip.examples.storefront;

import static java.util.stream.Collectors.toMap;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import java.io.StringWriter;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** The shop's pages and words in one language. Mustache escapes whatever a page is given. */
record Words(String language) {
  private static final String FOLDER = "dev/roundtrip/examples/storefront/";
  private static final MustacheFactory PAGES = new DefaultMustacheFactory(FOLDER + "pages");
  private static final List<String> LANGUAGES = List.of("en", "ja");
  private static final ZoneId SHOP_TIME = ZoneId.of("Asia/Tokyo");

  static Words inFirstKnownOf(Stream<String> wanted) {
    return new Words(wanted.filter(LANGUAGES::contains).findFirst().orElse("en"));
  }

  String say(String key) {
    return bundle().getString(key);
  }

  String yen(long amount) {
    return say("yen").formatted(NumberFormat.getIntegerInstance(locale()).format(amount));
  }

  String time(Instant when) {
    return DateTimeFormatter.ofPattern(say("time"), locale()).format(when.atZone(SHOP_TIME));
  }

  String render(String page, Map<String, ?> model) {
    Map<String, String> all = bundle().keySet().stream().collect(toMap(key -> key, this::say));
    return PAGES
        .compile(page + ".html")
        .execute(new StringWriter(), new Object[] {Map.of("say", all, "lang", language), model})
        .toString();
  }

  private ResourceBundle bundle() {
    return ResourceBundle.getBundle(FOLDER + "words", locale());
  }

  private Locale locale() {
    return Locale.forLanguageTag(language);
  }
}
